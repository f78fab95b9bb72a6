import { X } from "lucide-react";
import { Dialog } from "radix-ui";
import type { ReactNode } from "react";

interface Props {
  trigger: ReactNode;
  title: string;
  description: string;
  wide?: boolean;
  /** Unless it prevents the event, the focus goes back to the trigger. */
  onClosed?: (event: Event) => void;
  children: ReactNode;
}

export function Modal({ trigger, title, description, wide, onClosed, children }: Props): ReactNode {
  return (
    <Dialog.Root>
      <Dialog.Trigger asChild>{trigger}</Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay className="overlay">
          <Dialog.Content className={wide ? "modal wide" : "modal"} onCloseAutoFocus={onClosed}>
            <Dialog.Title>{title}</Dialog.Title>
            <Dialog.Description className="doc">{description}</Dialog.Description>
            {children}
            <Dialog.Close className="icon close" aria-label="Close">
              <X />
            </Dialog.Close>
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
