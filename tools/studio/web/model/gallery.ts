// The bosses that the playground offers.

const texts = import.meta.glob<string>(["../../../../bosses/*.boss", "../../../../std/{retro,duelist,melee}.boss"], {
  query: "?raw",
  import: "default",
  eager: true,
});

export const gallery = new Map(Object.entries(texts).map(([path, text]) => [path.replace(/.*\//, ""), text]));
