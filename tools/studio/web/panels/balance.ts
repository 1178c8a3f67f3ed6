// Runs many fights in a worker, and shows the bot's win rate beside the one before.
import { byId, html, percent, setText } from "../dom";
import { Background } from "../engine/background";
import { reasonOf } from "../engine/engine";
import type { Balance, Cast, Sources } from "../engine/types";

const FIGHTS = 500;

export class BalancePanel {
  private readonly background = new Background();
  private readonly button = byId("balance");
  private readonly output = byId("win-rate");
  /** By file, foe and bot, since only like can be compared with like. */
  private readonly previous = new Map<string, Balance>();
  private isRunning = false;

  constructor(private readonly complain: (problem: string) => void) {}

  /** Starts a run, or stops the one under way. */
  async toggle(sources: Sources, cast: Cast): Promise<void> {
    if (this.isRunning) {
      this.clear();
      return;
    }
    const key = JSON.stringify([sources.main, cast.foe, cast.bot]);
    const show = (result: Balance) => this.show(cast.bot, result, this.previous.get(key));
    this.setRunning(true);
    try {
      const result = await this.background.run({ sources, cast, fights: FIGHTS }, show);
      show(result);
      this.previous.set(key, result);
    } catch (error) {
      this.complain(`Cannot balance: ${reasonOf(error)}.`);
    }
    this.setRunning(false);
  }

  clear(): void {
    this.background.stop();
    this.setRunning(false);
    this.output.replaceChildren();
  }

  private setRunning(isRunning: boolean): void {
    this.isRunning = isRunning;
    this.output.ariaBusy = String(isRunning);
    setText(this.button, isRunning ? "Stop" : "Balance");
  }

  private show(bot: string, { mean, low, high, fights, seconds }: Balance, before: Balance | undefined): void {
    this.output.title = `${fights} fights, of ${seconds.toFixed(0)}s on average. The range is the 95% interval.`;
    this.output.replaceChildren(
      `${bot} bot wins `,
      html("b", {}, `${(100 * mean).toFixed(1)}%`),
      html(
        "span",
        { class: "muted" },
        fights < FIGHTS ? ` ${fights}/${FIGHTS}` : ` (${percent(low)}–${percent(high)})`,
      ),
      before ? html("span", { class: "before" }, `was ${(100 * before.mean).toFixed(1)}%`) : "",
    );
  }
}
