import { render } from "preact";
import { App } from "./app.tsx";
import { loadDrafts } from "./drafts.ts";

loadDrafts();
render(<App />, document.body);
