import type { ComponentChildren } from "preact";
import { Prose } from "../cards/drawn";
import { Remarks } from "../move/remarks";
import type { Refused } from "../referee/types";
import { Dialog } from "../shell/parts";

interface Props {
  title: string;
  refused: Refused | undefined;
  onClose(): void;
  /** The ways on. */
  children?: ComponentChildren;
}

/** It stops the tapping, so that nobody plays on past a turn that was not recorded. */
export function Refusal({ title, refused, onClose, children }: Props) {
  if (!refused) return null;
  return (
    <Dialog title={title} onClose={onClose}>
      <div role="alert" class="stack">
        {refused.message && (
          <p class={refused.errors.length > 0 ? undefined : "notice bad"}>
            <Prose text={refused.message} whole />
          </p>
        )}
        <Remarks remarks={refused.errors} tone="bad" />
      </div>
      {children}
    </Dialog>
  );
}
