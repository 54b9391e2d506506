import { render } from "preact";
import { App } from "./app.tsx";
import { loadDrafts } from "./drafts.ts";
import { keepFocus } from "./focus.ts";

loadDrafts();
keepFocus();
render(<App />, document.body);
