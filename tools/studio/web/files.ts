// Opening and saving: from the opened folder when there is a server, and from the gallery when there is none.
import { byId, html, setOptions, setText } from "./dom";
import { reasonOf } from "./engine/engine";
import * as disk from "./model/disk";
import { gallery } from "./model/gallery";
import { notify, type Studio } from "./studio";

const POLL_MILLISECONDS = 700;
const FIRST_SHOWN = "bellkeeper.boss";

const isSource = (name: string) => /\.boss$/i.test(name);

function choose(studio: Studio, path: string): void {
  const names = new Set([...gallery.keys(), ...studio.workspace.files.keys()]);
  setOptions(
    byId("gallery"),
    [...names].map((name) => [name, name]),
    path,
  );
  document.title = `${path} · Bosskit Studio`;
  studio.workspace.main = path;
  studio.source.revision++;
  studio.source.show(path);
  studio.session.begin(undefined);
  studio.balance.clear();
  studio.restart();
}

function openText(studio: Studio, path: string, bytes: Uint8Array): void {
  studio.workspace.main = path;
  studio.workspace.add(path, { bytes, version: disk.NO_VERSION });
  choose(studio, path);
}

function openFromGallery(studio: Studio, path: string): void {
  if (studio.workspace.files.has(path)) choose(studio, path);
  else openText(studio, path, new TextEncoder().encode(gallery.get(path)));
}

async function watchDisk(studio: Studio): Promise<void> {
  for (let lastProblem = ""; ;) {
    const problem = await studio.workspace.refresh(studio.source.analysis.wanted).then(() => "", reasonOf);
    if (problem !== lastProblem) notify(problem && `Cannot read the disk: ${problem}. Your text is still here.`);
    lastProblem = problem;
    await new Promise((wake) => setTimeout(wake, POLL_MILLISECONDS));
  }
}

export async function openFirst(studio: Studio): Promise<void> {
  byId("gallery").hidden = disk.isServed;
  if (!disk.isServed) {
    setText(byId("save"), "Download");
    byId("gallery").addEventListener("change", () => openFromGallery(studio, byId<HTMLSelectElement>("gallery").value));
    openFromGallery(studio, FIRST_SHOWN);
    return;
  }
  const name = await disk.openedName();
  if (!isSource(name)) return studio.openRecording(name, await disk.readRecording());
  const stored = await disk.read(name);
  if (!stored) throw new Error(`${name} is no longer there`);
  const { workspace, source } = studio;
  workspace.main = name;
  workspace.add(name, stored);
  // Each used file may use others, and the first fight must have them all.
  for (let known = 0; known < workspace.files.size; await workspace.refresh(source.analysis.wanted)) {
    known = workspace.files.size;
  }
  choose(studio, name);
  void watchDisk(studio);
}

export async function openPicked(studio: Studio, file: File): Promise<void> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (!isSource(file.name)) return studio.openRecording(file.name, bytes);
  const wouldLoseEdits = studio.workspace.unsaved.some(({ path }) => path === file.name);
  if (disk.isServed) notify(`To edit that file, run: bosskit studio ${file.name}`);
  else if (!wouldLoseEdits || confirm(`Replace your edits to ${file.name}?`)) openText(studio, file.name, bytes);
}

export async function save({ workspace }: Studio): Promise<void> {
  if (disk.isServed) {
    await workspace.save().catch((error) => notify(`Not saved: ${reasonOf(error)}. Your text is still here.`));
    return;
  }
  const href = URL.createObjectURL(new Blob([workspace.files.get(workspace.main)?.text ?? ""]));
  html("a", { href, download: workspace.main }).click();
  URL.revokeObjectURL(href);
}
