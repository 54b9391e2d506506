import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { parentOf } from "../../base/files.ts";
import { PANEL, type PanelItem, type PanelKey, type PanelValue } from "../panel.ts";
import type { Override, SettingsView } from "../settings.ts";
import { Modal } from "./modal.tsx";
import { post } from "./api.ts";
import { StoredReplies } from "./stored_replies.tsx";
import { useAnnounce } from "./toast.tsx";
import { useSettings } from "./use_settings.ts";

interface SwitchProps {
  label: string;
  on: boolean;
  set(on: boolean): void;
}

function Switch({ label, on, set }: SwitchProps): VNode {
  return (
    <label class="switch">
      <input type="checkbox" role="switch" checked={on} onChange={() => set(!on)} />
      {label}
    </label>
  );
}

const GROUPS: Record<string, PanelKey[]> = {
  Cards: ["repair", "display", "emojis"],
  "This page": ["openOn", "promoteProse", "systemMessages", "answering"],
  Alerts: ["alerts.desktop", "alerts.finished", "alerts.afterSeconds"],
  Privacy: ["output"],
};

function inWords({ choices }: PanelItem, value: PanelValue): string {
  if (typeof value === "boolean") return value ? "On" : "Off";
  return choices?.find(([choice]) => choice === value)?.[1] ?? `${value} seconds`;
}

function Setting({ name, overrides }: { name: PanelKey; overrides: Override[] }): VNode {
  const { view, set } = useSettings();
  const [refusal, setRefusal] = useState<string | null>(null);
  useEffect(() => {
    if (!view!.isBroken) setRefusal(null);
  }, [view!.isBroken]);
  const item: PanelItem = PANEL[name];
  const value = view!.values[name];
  const change = (next: PanelValue): void => void set(name, next).then(setRefusal);
  const choices = item.choices && [...new Set([...item.choices.map(([choice]) => choice), value])];
  return (
    <div class="setting">
      {choices
        ? (
          <label>
            {item.label}
            <select
              value={String(value)}
              onChange={({ currentTarget }) => change(choices[currentTarget.selectedIndex]!)}
            >
              {choices.map((choice) => (
                <option key={choice} value={String(choice)}>{inWords(item, choice)}</option>
              ))}
            </select>
          </label>
        )
        : <Switch label={item.label} on={value === true} set={change} />}
      {item.help && <p class="aside">{item.help}</p>}
      {overrides.filter((other) => other.key === name && other.value !== value).map((other) => (
        <p key={other.file} class="aside overridden">
          “{inWords(item, other.value)}” in{" "}
          <bdi>{parentOf(other.file)}</bdi>: that project’s own file overrides this.
        </p>
      ))}
      {name === "output" && value === "off" && <StoredReplies />}
      {refusal && <p class="notice" role="alert">{refusal}</p>}
    </div>
  );
}

function Destinations({ sentTo, phoneAnswers }: SettingsView): VNode {
  const buttons = phoneAnswers ? ", with answer buttons" : "";
  return (
    <section>
      <h3 class="label">Where text is sent</h3>
      <div class="setting">
        <p>
          {sentTo.phone
            ? `Alerts go to your phone through ${sentTo.phone}${buttons}.`
            : "Nothing goes to your phone."}
        </p>
        <p class="aside">
          To change this, run <code>plain-speak phone</code> in a terminal.
        </p>
      </div>
      <div class="setting">
        <p>
          {sentTo.rewrite
            ? `Replies that you ask to have rewritten go to ${sentTo.rewrite}.`
            : "Nothing goes to an outside model."}
        </p>
        <p class="aside">
          To change this, see <code>plain-speak config rewrite</code>.
        </p>
      </div>
    </section>
  );
}

/** The Settings dialog. It sits outside the inbox, so that it stays open whatever arrives. */
export function SettingsPanel(): VNode {
  const { view, refresh, setPanelOpen } = useSettings();
  const [overrides, setOverrides] = useState<Override[]>([]);
  useEffect(refresh, []);
  // Reload the overrides after each change, because they depend on the user's own values.
  useEffect(() => void post<Override[]>("overrides", {}).then(setOverrides, () => {}), [view]);
  return (
    <Modal
      title="Settings"
      about="Changes are saved at once, and reach running agents."
      onClose={() => setPanelOpen(false)}
    >
      {view && (
        <div class="settings">
          {view.isBroken && <p>Plain Speak is paused until its settings file is corrected.</p>}
          {view.problems.map((problem) => <p key={problem} class="notice">{problem}</p>)}
          <Setting name="enabled" overrides={overrides} />
          {Object.entries(GROUPS).map(([title, keys]) => (
            <section key={title}>
              <h3 class="label">{title}</h3>
              {keys.map((key) => <Setting key={key} name={key} overrides={overrides} />)}
            </section>
          ))}
          <Destinations {...view} />
        </div>
      )}
    </Modal>
  );
}

/** Opens the Settings panel, and says so if the settings file needs correcting. */
export function SettingsButton(): VNode {
  const { view, setPanelOpen } = useSettings();
  return (
    <div class="settings-button">
      <button type="button" onClick={() => setPanelOpen(true)}>Settings</button>
      {view?.isBroken && <span class="overridden">Plain Speak is paused.</span>}
    </div>
  );
}

const BAR_KEYS = ["emojis", "systemMessages"] as const;

/** The bar under the inbox, with two switches and the Settings button. */
export function SettingsBar(): VNode {
  const { view, set } = useSettings();
  const announce = useAnnounce();
  async function change(key: typeof BAR_KEYS[number], on: boolean): Promise<void> {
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
        BAR_KEYS.map((key) => (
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
