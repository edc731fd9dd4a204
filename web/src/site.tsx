import { render } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";
import { Dispute } from "./dispute/dispute";
import { UnsavedGames } from "./games/unsaved";
import { Open } from "./open/open";
import { Play } from "./play/play";
import { messageOf } from "./referee/ask";
import { Rules } from "./rules/rules";
import { Score } from "./score/score";
import { ignoreDoubleTaps } from "./shell/double-taps";
import { type Offline, useOffline } from "./shell/offline";
import { Button, Notice, Screen } from "./shell/parts";
import { type Route, useRoute } from "./shell/route";

const JOBS = [
  { job: "dispute", tab: "Dispute", title: "Settle a dispute", View: Dispute },
  { job: "score", tab: "Score", title: "Keep score", View: Score },
  { job: "play", tab: "Play", title: "Play the computer", View: Play },
  { job: "open", tab: "Open", title: "Open a record", View: Open },
  { job: "rules", tab: "Rules", title: "The rules", View: Rules },
];

const OFFLINE: Record<Offline, string> = {
  loading: "",
  ready: "Works offline",
  outdated: "Close all its tabs to update",
  unavailable: "Needs the network here",
};

function Job({ route }: { route: Route }) {
  const [error] = useErrorBoundary();
  const View = JOBS.find(({ job }) => job === route.job)?.View;
  if (View && !error) return <View route={route} />;
  return (
    <Screen>
      {error ? (
        <Notice tone="bad" title="This page has gone wrong">
          <p>{messageOf(error)}. The games that are saved are not harmed.</p>
          <Button onClick={() => location.reload()}>Reload</Button>
        </Notice>
      ) : (
        <Notice tone="bad" title="This link is broken">
          <p>There is no page called “{route.job.slice(0, 40)}” here. Choose one above.</p>
        </Notice>
      )}
    </Screen>
  );
}

function Site() {
  const route = useRoute();
  const offline = useOffline();
  const title = JOBS.find(({ job }) => job === route.job)?.title ?? "Broken link";
  useEffect(() => {
    document.title = `${title} · Vazhushal`;
  }, [title]);
  return (
    <>
      <header class="masthead">
        <span class="brand">
          <img src="icon.svg" alt="" />
          <span>Vazhushal</span>
        </span>
        <nav aria-label="Jobs">
          {JOBS.map(({ job, tab }) => (
            <a key={job} href={`#${job}`} aria-current={job === route.job ? "page" : undefined}>
              {tab}
            </a>
          ))}
        </nav>
        <span class="offline" data-offline={offline}>
          {OFFLINE[offline]}
        </span>
      </header>
      <main>
        <h1 class="unseen">{title}</h1>
        <UnsavedGames />
        <Job key={route.visit} route={route} />
      </main>
    </>
  );
}

ignoreDoubleTaps();
render(<Site />, document.getElementById("site") ?? document.body);
