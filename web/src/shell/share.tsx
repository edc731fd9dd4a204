import { useState } from "preact/hooks";
import { share } from "./files";
import { Button, Dialog } from "./parts";

interface Props {
  label: string;
  text: string;
  offer(): ShareData;
}

/** Shares where the device can. Elsewhere it shows the text, and copies it if it may. */
export function ShareButton({ label, text, offer }: Props) {
  const [done, setDone] = useState<Awaited<ReturnType<typeof share>>>("shared");
  return (
    <>
      <Button onClick={async () => setDone(await share(text, offer()))}>{label}</Button>
      {done !== "shared" && (
        <Dialog title={label} onClose={() => setDone("shared")}>
          <label class="field">
            {done === "copied" ? "This is copied, ready to paste into a message." : "Copy this into a message."}
            <textarea readOnly rows={6} value={text} onFocus={(event) => event.currentTarget.select()} />
          </label>
        </Dialog>
      )}
    </>
  );
}
