import { defineConfig } from "vite";

// Browsers refuse modules and fetches on a page that is opened from a file. So that the playground needs no server, it
// is one plain script with the engine and the worker inside it.
const plainScript = {
  name: "plain-script",
  transformIndexHtml: (html) => html.replace('type="module"', "defer").replaceAll(" crossorigin", ""),
};

export default defineConfig({
  root: "web",
  base: "./",
  plugins: [plainScript],
  build: {
    target: "es2022",
    emptyOutDir: false,
    assetsInlineLimit: () => true,
    chunkSizeWarningLimit: 2000,
    cssCodeSplit: false,
    modulePreload: false,
    rollupOptions: { output: { format: "iife" } },
  },
});
