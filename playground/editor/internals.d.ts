// Monaco has settings that its options don't reach, and ships no types for the service that holds them.
declare module "monaco-editor/platform/configuration/common/configuration.js" {
  export const IConfigurationService: unknown;
}

declare module "monaco-editor/editor/standalone/browser/standaloneServices.js" {
  export const StandaloneServices: { get(service: unknown): { updateValue(key: string, value: unknown): unknown } };
}
