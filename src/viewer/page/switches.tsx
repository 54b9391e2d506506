import type { VNode } from "preact";
import { PANEL } from "../panel.ts";
import type { Override } from "../settings.ts";
import { post } from "./post.ts";
import { SettingsButton } from "./settings.tsx";
import { Switch } from "./switch.tsx";
import { useAnnounce } from "./toast.tsx";
import { useSettings } from "./use_settings.ts";

const AT_HAND = ["emojis", "systemMessages"] as const;

/** Two settings that are always at hand, and the way to the rest. */
export function Switches(): VNode {
  const { view, set } = useSettings();
  const announce = useAnnounce();
  async function change(key: typeof AT_HAND[number], on: boolean): Promise<void> {
    const refusal = await set(key, on);
    if (refusal) return announce(refusal);
    const overrides = await post<Override[]>("overrides", {}).catch(() => []);
    if (overrides.some((other) => other.key === key && other.value !== on)) {
      announce("Saved, but a project’s own file overrides this. See Settings.");
    }
  }
  return (
    <div class="switches">
      {view &&
        AT_HAND.map((key) => (
          <Switch
            key={key}
            label={PANEL[key].label}
            on={view.values[key] === true}
            set={(on) => change(key, on)}
          />
        ))}
      <SettingsButton />
    </div>
  );
}
