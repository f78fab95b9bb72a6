// Stated for users in docs/limits.md.
export const maxTextLength = 16 * 1024 * 1024;
export const maxDepth = 200;
export const maxDiceModifiers = 100;
