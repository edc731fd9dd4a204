// An open text: one of its records at a time, with its verdict, its replay and its own words.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Names } from "../cards/drawn";
import type { Quote } from "../referee/answers";
import { useAnswer } from "../referee/ask";
import { mountReplay, type ReplayData } from "../shared";
import { Button, Screen, Waiting } from "../shell/parts";
import { Editor } from "./editor";
import { Findings } from "./findings";
import type { Opened } from "./opened";

type View = { tab: "Verdict" } | { tab: "Replay"; start?: string } | { tab: "Text"; place?: Quote };

function Replay({ replay, start }: { replay: ReplayData; start?: string }) {
  const root = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () => (root.current ? mountReplay(root.current, replay, { hash: false, start }) : undefined),
    [replay],
  );
  return <div ref={root} class="replay-holder" />;
}

function Chooser({ text, number, onChoose }: { text: string; number: number; onChoose(number: number): void }) {
  const { latest: records } = useAnswer("records", { document: text });
  if (!records || records.count < 2) return null;
  const { listed, count } = records;
  return (
    <label class="field">
      It holds {count} records{listed.length < count && `, of which the first ${listed.length} can be shown`}
      <select value={number} onChange={(event) => onChoose(Number(event.currentTarget.value))}>
        {listed.map(({ name, verdict }, index) => (
          <option key={index} value={index + 1}>
            {index + 1}. {verdict}
            {name && `: ${name.slice(0, 80)}`}
          </option>
        ))}
      </select>
    </label>
  );
}

export function RecordView({ opened, onChange }: { opened: Opened; onChange(opened: Opened | null): void }) {
  const { name, text, earlier = [] } = opened;
  const [number, setNumber] = useState(1);
  const [view, setView] = useState<View>({ tab: "Verdict" });
  const picked = { document: text, number };
  const { answer, failure } = useAnswer("examine", picked);

  function rewrite(next: string) {
    if (next !== text) onChange({ name, text: next, earlier: [...earlier, text] });
  }

  const tabs = (["Verdict", "Replay", "Text"] as const).map((tab) => (
    <Button
      key={tab}
      pressed={view.tab === tab}
      disabled={tab === "Replay" && !answer?.replay}
      onClick={() => setView({ tab })}
    >
      {tab}
    </Button>
  ));
  return (
    <Names.Provider value={answer?.players ?? []}>
      <div class="segments record-tabs">
        {tabs}
        <Button kind="quiet" onClick={() => onChange(null)}>
          Close
        </Button>
      </div>
      {view.tab === "Replay" && answer?.replay && <Replay replay={answer.replay} start={view.start} />}
      {view.tab === "Text" && (
        <Editor text={text} place={view.place} onLeave={rewrite} onCheck={() => setView({ tab: "Verdict" })} />
      )}
      {view.tab === "Verdict" && (
        <Screen>
          <Chooser text={text} number={number} onChoose={setNumber} />
          {answer ? (
            <Findings
              {...{ opened, picked }}
              ruling={answer.ruling}
              onRewrite={rewrite}
              onUndo={() => onChange({ name, text: earlier.at(-1) ?? text, earlier: earlier.slice(0, -1) })}
              onPlace={(place) => setView({ tab: "Text", place })}
              onStep={(start) => setView({ tab: "Replay", start })}
            />
          ) : (
            <Waiting failure={failure} />
          )}
        </Screen>
      )}
    </Names.Provider>
  );
}
