// The editor with its tabs, its list of problems, and the warning of a clash on disk.
import { button, byId, html, setText } from "../dom";
import { Editor } from "../editor/editor";
import type { Engine } from "../engine/engine";
import type { Analysis, Name, Place, Sources } from "../engine/types";
import { isStandard, parsePlace, shortPath } from "../model/places";
import type { Workspace } from "../model/workspace";

const ON_DISK = " (on disk)";

export class SourcePanel {
  readonly editor: Editor;
  /** Counts changes to the text. */
  revision = 0;
  private analysed?: { analysis: Analysis; revision: number };
  private recorded?: Sources;
  /** Standard files get a tab only once something has led to them. */
  private readonly visited = new Set<string>();
  private readonly words: Name[];
  private lastNames: Name[] = [];

  constructor(
    private readonly engine: Engine,
    private readonly workspace: Workspace,
  ) {
    this.words = engine.words();
    const knowledge = { names: (line: number) => this.names(line), goTo: (at: Place) => this.goTo(at, true) };
    this.editor = new Editor(byId("editor"), knowledge, (path, text) => {
      workspace.files.get(path)!.text = text;
      this.revision++;
    });
    workspace.onChange = () => {
      this.revision++;
      if (!this.recorded) this.show(this.editor.path);
    };
  }

  get sources(): Sources {
    return this.recorded ?? this.workspace.sources;
  }

  /** Compiles the text if it has changed, and shows what the compiler found. */
  get analysis(): Analysis {
    if (this.analysed?.revision !== this.revision) {
      this.analysed = { analysis: this.engine.analyse(this.sources), revision: this.revision };
      this.annotate(this.analysed.analysis);
    }
    return this.analysed.analysis;
  }

  /** Shows a recording's text in place of the workspace's, or with nothing goes back to that. */
  showRecorded(sources: Sources | undefined): void {
    if (sources === this.recorded) return;
    this.recorded = sources;
    this.revision++;
    this.show(this.editor.path);
  }

  isEditable(path: string): boolean {
    return !this.recorded && this.workspace.files.has(path);
  }

  show(wanted: string): void {
    const { main, files } = this.sources;
    const fallback = main || (Object.keys(files).find((path) => !isStandard(path)) ?? Object.keys(files).at(-1) ?? "");
    const path = this.textOf(wanted) === undefined ? fallback : wanted;
    this.visited.add(path);
    this.editor.show(path, this.textOf(path) ?? "", !this.isEditable(path));
    this.annotate(this.analysis);
  }

  goTo(place: Place, takesFocus: boolean): void {
    const { path } = parsePlace(place);
    if (this.textOf(path) === undefined) return;
    this.show(path);
    this.editor.reveal(place, takesFocus);
  }

  private textOf(path: string): string | undefined {
    if (path.endsWith(ON_DISK)) return this.workspace.files.get(path.slice(0, -ON_DISK.length))?.clash?.text;
    return this.sources.files[path] ?? (isStandard(path) ? this.analysed?.analysis.sources[path] : undefined);
  }

  // An unpaired brace leaves the compiler with no syntax at all, and then the last names are the best there are.
  private names(line: number): Name[] {
    const hasSyntax = this.analysis.isValid;
    const names = this.engine.names(this.editor.path, line);
    if (hasSyntax || names.some(({ at }) => at && parsePlace(at).path === this.editor.path)) this.lastNames = names;
    return [...this.lastNames, ...this.words];
  }

  private annotate(analysis: Analysis): void {
    this.editor.annotate(this.engine.lexemes(this.editor.path), analysis.diagnostics);
    this.drawTabs(analysis);
    this.drawProblems(analysis);
    this.drawClash();
  }

  private drawTabs({ sources }: Analysis): void {
    const unsaved = this.recorded ? [] : this.workspace.unsaved.map(({ path }) => path);
    const used = Object.keys(sources).filter((path) => !isStandard(path) || this.visited.has(path));
    const hadFocus = byId("tabs").contains(document.activeElement);
    const tabs = [...new Set([...used, ...unsaved, this.editor.path])].map((path) =>
      button(
        { "aria-current": String(path === this.editor.path), title: path },
        () => this.show(path),
        shortPath(path),
        unsaved.includes(path) && html("span", { class: "unsaved", title: "Not saved" }, " ●"),
        !this.isEditable(path) && html("small", {}, " read-only"),
      ),
    );
    byId("tabs").replaceChildren(...tabs);
    if (hadFocus) tabs.find((tab) => tab.title === this.editor.path)?.focus();
  }

  private drawProblems({ diagnostics, isValid }: Analysis): void {
    const rows = diagnostics.map(({ at, isError, code, message, help }) => {
      const { path, line } = parsePlace(at);
      return button(
        { class: isError ? "error" : "warning" },
        () => this.goTo(at, true),
        html("b", {}, `${code} `),
        html("span", { class: "muted" }, path === this.editor.path ? `line ${line} ` : `${shortPath(path)}:${line} `),
        message,
        help && html("span", { class: "muted" }, ` — ${help}`),
      );
    });
    byId("problems").replaceChildren(...rows);
    const errors = diagnostics.filter(({ isError }) => isError).length;
    setText(byId("verdict"), isValid ? "✓ Compiles" : `${errors} ${errors === 1 ? "error" : "errors"}`);
    byId("verdict").className = isValid ? "good" : "bad";
  }

  private drawClash(): void {
    const file = [...this.workspace.files.values()].find(({ clash }) => clash);
    byId("clash").hidden = !file;
    if (!file) return;
    byId("clash").replaceChildren(
      html("span", {}, `${file.path} changed on disk while you were editing it. Nothing has been overwritten.`),
      button({}, () => this.show(file.path + ON_DISK), "See theirs"),
      button({}, () => this.workspace.settleClash(file, true), "Take theirs"),
      button({}, () => this.workspace.settleClash(file, false), "Keep mine"),
    );
  }
}
