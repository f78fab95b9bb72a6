import { Check, Copy } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { toFragment } from "../project/link.ts";
import { getState } from "../store.ts";

/** Past this, chat apps begin to cut links short. */
const longLink = 2000;

function makeLink(): { link?: string; problem?: string } {
  const { files, active, question } = getState();
  try {
    return { link: location.origin + location.pathname + toFragment({ format: 1, files, active, question }) };
  } catch (error) {
    return { problem: `There can be no link to these: ${(error as Error).message}. Download the source from Output.` };
  }
}

export function Share(): ReactNode {
  const [{ link, problem }] = useState(makeLink);
  const [copied, setCopied] = useState(false);
  const box = useRef<HTMLInputElement>(null);
  if (!link) return <p className="refusal">{problem}</p>;
  const copy = async (): Promise<void> => {
    // Selected first, so that it can be copied by hand where the page may not use the clipboard.
    box.current?.select();
    await navigator.clipboard.writeText(link);
    setCopied(true);
  };
  const local = ["127.0.0.1", "localhost"].includes(location.hostname);
  return (
    <>
      <div className="inline-form">
        <input
          type="text"
          aria-label="Link"
          readOnly
          value={link}
          ref={box}
          onFocus={(event) => event.target.select()}
        />
        <button type="button" className="primary" onClick={copy}>
          {copied ? <Check /> : <Copy />} {copied ? "Copied" : "Copy"}
        </button>
      </div>
      {local && (
        <p className="hint">This address is on your own computer, so it opens only where dicewright play is running.</p>
      )}
      {link.length > longLink && (
        <p className="hint">
          It is {link.length.toLocaleString()} characters long, and some chat apps cut long links short.
        </p>
      )}
    </>
  );
}
