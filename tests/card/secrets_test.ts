import assert from "node:assert/strict";
import { holdsSecret } from "../../src/card/secrets.ts";

const HEX = "9f8a7c6e5d4b3a219f8a7c6e5d4b3a21";

Deno.test("a credential beside a value, a key and a link that grants access are secrets", () => {
  const missed = [
    "Database password: swordfish",
    "**Password:** swordfish",
    "The password is swordfish.",
    "The password for the admin account is now swordfish",
    "I changed the Wi-Fi passphrase to correct horse battery staple",
    "Log in as admin with password swordfish",
    "Use swordfish as the password.",
    "swordfish is your new admin password",
    "The admin password (swordfish) works",
    "Password — swordfish",
    "Password:\n  swordfish",
    "Login: admin / swordfish",
    "Das Passwort lautet schwertfisch",
    "数据库密码是swordfish",
    "Пароль: рыба",
    "The PIN is 4821",
    "Your verification code is 482917",
    "The API key is abc",
    "Client secret = abc",
    '{"apiKey": "abc"}',
    "dbPassword: abc",
    "DB_PASS=abc ./run",
    "GITHUB_TOKEN=abc ./release.sh",
    "Authorization: Basic YTpi",
    "Send Bearer abc123",
    "curl -u admin:swordfish localhost",
    "mysql -u root -pswordfish",
    "It is ghp_abc now",
    `Paste ${HEX} into the form`,
    `Paste ${HEX.toUpperCase()}${HEX} into the form`,
    "Use wJalrXUtnFEMI/K7MDENG/bPxRfiCYEXAMPLEKEY there",
    "Use 123e4567-e89b-12d3-a456-426614174000 there",
    "-----BEGIN OPENSSH PRIVATE KEY-----",
    "Connect to redis://:swordfish@db",
    "Posts go to https://hooks.slack.com/services/T000/B000/XXXXXXXX",
    "Posts go to `hooks.slack.com/services/T000/B000/XXXXXXXX`",
    "[Open this](https://shop.example/reset-password/abc)",
    `Open localhost:3000/invite/${HEX.slice(0, 16)}`,
    "Open https://shop.example/in?token=abc",
  ].filter((text) => !holdsSecret(text));
  assert.deepEqual(missed, []);
});

Deno.test("ordinary sentences, names in code and plain links are not secrets", () => {
  const withheld = [
    "Refunds are ready: 12 orders, $1,240.50 in total.",
    "The password reset page works again.",
    "Should I store the password in the keychain?",
    "Please add your API key.",
    "The key change is a faster search.",
    "All 214 tests pass, and the login page loads.",
    "This used about 12,000 tokens.",
    `Commit ${HEX}7c41e9b0 fixes it.`,
    "I changed src/components/checkout/PaymentForm2.tsx and getUserAccountSettings.",
    "Renamed 2026-01-01-add-customer-index-migration.sql",
    `See https://github.com/shop/web/commit/${HEX}7c41e9b0`,
    "Reset your password at https://shop.example/reset-password",
    "返金の準備ができました。",
  ].filter(holdsSecret);
  assert.deepEqual(withheld, []);
});
