// The page around the specimens. It takes the editor's theme, and in a browser the system's mode.
export const PAGE_CSS = `
* { box-sizing: border-box; margin: 0; min-width: 0; }
body {
  color-scheme: light; --in-light: inline; --in-dark: none;
  --page: var(--vscode-editor-background, light-dark(#ffffff, #1b1b1d));
  --ink: var(--vscode-editor-foreground, light-dark(#1f2023, #e6e6e9));
  --quiet: var(--vscode-descriptionForeground, light-dark(#5c5f66, #a6a8ae));
  --line: var(--vscode-contrastBorder, color-mix(in srgb, var(--ink) 20%, transparent));
  --ring: var(--vscode-focusBorder, #2f7de1);
  min-height: 100vh; padding: 20px 24px 40px; overflow-wrap: anywhere;
  background: var(--page); color: var(--ink);
  font: 13px/1.5 var(--vscode-font-family, system-ui, sans-serif);
}
@media (prefers-color-scheme: dark) {
  body:not([data-vscode-theme-kind]) { color-scheme: dark; --in-light: none; --in-dark: inline; }
}
body.vscode-dark, body.vscode-high-contrast:not(.vscode-high-contrast-light),
.column:has([value='dark']:checked) .specimen, .always-dark .specimen { color-scheme: dark; --in-light: none; --in-dark: inline; }
.column:has([value='light']:checked) .specimen, .always-light .specimen { color-scheme: light; --in-light: inline; --in-dark: none; }
.in-light { display: var(--in-light); }
.in-dark { display: var(--in-dark); }

header, .columns, .facts { max-width: 1500px; margin-inline: auto; }
h1 { font-size: 20px; font-weight: 600; }
header p, .made-of p { color: var(--quiet); }
.columns { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(250px, 100%), 1fr)); gap: 0 20px; }
.column { display: grid; grid-row: span 8; grid-template-rows: subgrid; margin-top: 12px; }
.top {
  position: sticky; top: 0; z-index: 1; display: flex; align-items: center; justify-content: space-between; gap: 8px;
  margin-inline: -2px; padding: 8px 2px; background: var(--page);
}
h2 { display: flex; align-items: center; gap: 8px; font-size: 15px; font-weight: 600; line-height: 1.25; }
.number { flex: none; display: grid; place-items: center; width: 22px; height: 22px; border: 1px solid var(--quiet); border-radius: 50%; font-size: 12px; }
button {
  flex: none; padding: 4px 14px; border: 1px solid var(--vscode-button-border, transparent); border-radius: 3px; cursor: pointer;
  background: var(--vscode-button-background); color: var(--vscode-button-foreground); font: inherit;
}
button:hover { background: var(--vscode-button-hoverBackground); }
button:focus-visible, .modes label:has(:focus-visible) { outline: 2px solid var(--ring); outline-offset: 1px; }
.made-of { display: flex; flex-direction: column; align-items: start; justify-content: space-between; gap: 8px; padding: 6px 0 10px; font-size: 12px; }
.modes { display: flex; padding: 2px; border: 1px solid var(--line); border-radius: 6px; }
.modes label { position: relative; padding: 2px 10px; border-radius: 4px; cursor: pointer; }
.modes label:has(:checked) { background: var(--ink); color: var(--page); }
.modes input { position: absolute; opacity: 0; pointer-events: none; }
.specimen { display: grid; grid-row: span 5; grid-template-rows: subgrid; overflow: hidden; border: 1px solid var(--line); border-radius: 6px; }

.facts { display: grid; grid-template-columns: max-content minmax(0, 80ch); gap: 6px 16px; margin-block: 16px 4px; }
.facts dt { color: var(--quiet); }
.always-light, .always-dark { grid-row: span 6; }
.entry { max-width: 860px; margin-inline: auto; }
.mode { margin-bottom: 6px; font-size: 13px; text-transform: capitalize; }
`;
