// Sessions in the scripts that a page gets wrong unless it takes care.

import { addSession, carded } from "../../viewer/seed.ts";

const DIAGRAM = [
  "+----------+     +-----------+     +---------+",
  "| browser  | --> |  server   | --> |  store  |",
  "+----------+     +-----------+     +---------+",
].join("\n");

const JAPANESE =
  `**原因：**時計がずれていました。**「予約する」**ボタンと**「取消」**ボタンを直しました。

**注意：**请先备份。**서버(운영)**를 확인하세요. ~~「旧」~~は使いません。

| 項目 | 状態 | 担当者 | 説明 | 次の作業 |
|-|-|-|-|-|
| 予約画面 | 修正済み | 開発チーム | 時計のずれで予約が二重に登録されていました | 本番環境に公開して動作を確認する |
| 取消画面 | 確認中 | 品質管理 | 取消ボタンを押しても反応しないことがあります | 再現の手順を調べる |

\`\`\`
${DIAGRAM}
\`\`\`

I replaced each <br> tag, and the <hr/> one.

<div> tags are **gone**.`;

const ARABIC = `شغّل الأمر مع --force داخل ./src/app/ ثم اتصل على +966 50 123 4567 للتأكيد.

استخدم \`--dry-run\` في \`./docs/en/\` أولاً.

API الجديدة جاهزة للنشر.

- API تعمل الآن بشكل صحيح
- Docker Compose

| API | الحالة | الهاتف |
|-|-|-|
| الدفع | جاهزة | +966 55 765 4321 |

API החדש מוכן, הרץ עם --verbose או התקשר ל-03-555 1234.

This line stays English, though it says مرحبا once.`;

function addOne(home, session, prompt, steps) {
  return addSession(home, { session, turns: [{ prompt, steps }] });
}

export function addJapanese(home) {
  return addOne(home, "予約サイト", "予約が二重になる問題を直してください。", [carded(JAPANESE, {
    latest: "予約の二重登録を止める",
    tldr: "**原因：**時計のずれ。修正済みで、公開を待っています",
    action: "Answer questions",
    response: "- **「予約する」**ボタンを直しました。",
    questions:
      "1. 本番に公開しますか？\n   - A. **「今すぐ」**公開する (recommended)\n   - B. まだ待つ",
  })]);
}

export function addArabic(home) {
  const question = "API أي قاعدة بيانات نستخدم؟";
  const options = [{ label: "Postgres", description: "تعمل على خادم" }, { label: "SQLite" }];
  const asked = {
    tool: "AskUserQuestion",
    input: { questions: [{ question, options }] },
    result: `Your questions have been answered: "${question}"="SQLite". You can now continue.`,
  };
  return addOne(home, "المتجر", "API لا تعمل، أصلحها في ./src/api/ من فضلك", [
    asked,
    carded(ARABIC, {
      latest: "إصلاح واجهة الدفع في المتجر",
      tldr: "API الدفع تعمل الآن وتنتظر موافقتك",
      action: "Answer questions",
      response: "- API جاهزة، وجرّبتها مع --staging بنجاح.",
      questions: "1. API هل أنشرها الآن؟\n   - A. نعم، مع --prod (recommended)\n   - B. ليس بعد",
    }),
  ]);
}
