import { Remarks } from "../move/remarks";
import type { Remark } from "../referee/answers";
import { Dialog } from "../shell/parts";

/** It stops the tapping, so that nobody plays on past a turn that was not recorded. */
export function Refusal({ title, remarks, onClose }: { title: string; remarks?: Remark[]; onClose(): void }) {
  if (!remarks?.length) return null;
  return (
    <Dialog title={title} onClose={onClose}>
      <div role="alert">
        <Remarks remarks={remarks} tone="bad" />
      </div>
    </Dialog>
  );
}
