import { Component, type ReactNode } from "react";

/** A panel that can't be drawn says so, and leaves the editor and its text in place. */
export class Boundary extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  override render(): ReactNode {
    if (!this.state.error) return this.props.children;
    return (
      <div className="stack">
        <p className="refusal" role="alert">
          This can't be shown. {this.state.error.message}
          <button type="button" className="small" onClick={() => this.setState({ error: undefined })}>
            Try again
          </button>
        </p>
      </div>
    );
  }
}
