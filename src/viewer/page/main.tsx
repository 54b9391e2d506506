import { render } from "preact";
import { reportActivity } from "./activity.ts";
import { App } from "./app.tsx";
import { loadDrafts } from "./drafts.ts";
import { keepFocus } from "./focus.ts";

loadDrafts();
keepFocus();
reportActivity();
render(<App />, document.body);
