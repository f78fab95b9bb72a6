// The editor's right-click menu. Monaco's own fails an axe scan, and speaks to programmers.
import { ContextMenu } from "radix-ui";
import { Fragment, type MouseEvent, type ReactNode } from "react";
import { useChoice } from "./useChoice.ts";

const groups = [
  [
    ["Go to definition", "editor.action.revealDefinition"],
    ["Show where it is used", "editor.action.referenceSearch.trigger"],
    ["Rename everywhere", "editor.action.rename"],
  ],
  [
    ["Cut", "editor.action.clipboardCutAction"],
    ["Copy", "editor.action.clipboardCopyAction"],
    ["Paste", "editor.action.clipboardPasteAction"],
  ],
] as const;

/** The search box and the list of uses keep the browser's menu. */
function leaveWidgets(event: MouseEvent): void {
  if ((event.target as Element).closest(".overlayWidgets")) event.stopPropagation();
}

export function Menu({ run, children }: { run: (command: string) => void; children: ReactNode }): ReactNode {
  const { choose, onClosed } = useChoice(run);
  return (
    <ContextMenu.Root modal={false}>
      <ContextMenu.Trigger asChild onContextMenuCapture={leaveWidgets}>
        {children}
      </ContextMenu.Trigger>
      <ContextMenu.Portal>
        <ContextMenu.Content className="menu" aria-label="Editor" onCloseAutoFocus={onClosed}>
          {groups.map((items, index) => (
            <Fragment key={items[0][0]}>
              {index > 0 && <ContextMenu.Separator />}
              {items.map(([label, command]) => (
                <ContextMenu.Item key={command} onSelect={() => choose(command)}>
                  {label}
                </ContextMenu.Item>
              ))}
            </Fragment>
          ))}
        </ContextMenu.Content>
      </ContextMenu.Portal>
    </ContextMenu.Root>
  );
}
