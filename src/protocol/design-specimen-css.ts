// How a specimen is drawn from a design's tokens. A class such as `header-band` is one trait of its style.
export const SPECIMEN_CSS = `
.specimen {
  --edge: var(--color-border); --line-of-box: var(--border-width) solid var(--edge);
  background: var(--color-background); color: var(--color-text);
  font: var(--text-sm) / var(--leading-body) var(--font-body);
}
.edge-heavy { --edge: var(--color-text); }
.depth-glow, .depth-bevel { --edge: var(--color-border-control); }
.sheet { display: flex; flex-direction: column; gap: 12px; padding: 18px; border-top: 1px solid var(--color-border); }
.sheet:first-child { border-top: 0; }
.row { display: flex; flex-wrap: wrap; align-items: center; gap: 10px; }
.label { color: var(--color-text-muted); font-size: var(--text-sm); font-weight: 700; }
.label::first-letter { text-transform: uppercase; }
.labels-caps :is(.label, .button, .badge, .link) { font-size: var(--text-xs); letter-spacing: 0.07em; text-transform: uppercase; }
.labels-mono :is(.label, .button, .badge, .link) { font-family: var(--font-mono); font-size: var(--text-xs); }
.caption { color: var(--color-text-muted); font: 11px/1.5 system-ui, sans-serif; }
.muted { color: var(--color-text-muted); font-size: var(--text-xs); }
.headline, .product, .title, .face-heading { font-family: var(--font-heading); font-weight: var(--weight-heading); line-height: var(--leading-heading); }

.screen { gap: 0; padding: 0; container-type: inline-size; }
.ground-tint .screen { background: var(--color-primary-soft); }
.ground-dots .screen { background: radial-gradient(var(--color-border) 1.2px, transparent 1.6px) 0 0 / 14px 14px; }
.ground-lines .screen { background: linear-gradient(var(--color-surface-alt) 1px, transparent 0) 0 0 / 100% 6px; }
.ground-grid .screen { background: linear-gradient(var(--color-primary-soft) 1px, transparent 0) 0 0 / 18px 18px, linear-gradient(90deg, var(--color-primary-soft) 1px, transparent 0) 0 0 / 18px 18px; }
.ground-blend .screen { background: linear-gradient(150deg, var(--color-primary-soft) 15%, var(--color-background), var(--color-accent-soft) 85%); }
.masthead { display: flex; flex-direction: column; gap: var(--space-4); padding: var(--space-4) 18px var(--space-5); }
.bar { display: flex; align-items: center; gap: 8px; margin-bottom: var(--space-2); }
.logo { flex: none; width: 18px; height: 18px; border-radius: var(--radius-sm); background: linear-gradient(135deg, var(--color-primary) 55%, var(--color-accent) 0); }
.product { flex: 1; font-size: var(--text-md); }
.menu { flex: none; width: 16px; height: 8px; border-block: 2px solid; }
.headline { font-size: min(var(--text-2xl), 11cqi); text-wrap: balance; }
.header-band .bar { margin: calc(-1 * var(--space-4)) -18px var(--space-2); padding: var(--space-3) 18px; }
.header-band .bar, .header-block .masthead { background: var(--color-primary); color: var(--color-on-primary); }
:is(.header-band, .header-block) .logo { background: currentColor; }
.header-block .masthead .primary { background: var(--color-on-primary); color: var(--color-primary); }
.header-block .masthead .link { color: inherit; }
.header-block.depth-hard .masthead .primary { border-color: var(--color-on-primary); background: var(--color-surface); color: var(--color-text); box-shadow: 4px 4px var(--color-on-primary); }
.header-block.edge-heavy .masthead, .header-band.edge-heavy .bar { border-bottom: var(--line-of-box); }
.header-wash .masthead { background: radial-gradient(at 100% 0, var(--color-accent-soft), transparent 70%), var(--color-primary-soft); }
:is(.header-block, .header-wash) .listing { padding-top: var(--space-4); }
.header-rule .bar { padding-bottom: var(--space-3); border-bottom: 3px double; }
.header-centred .masthead { align-items: center; text-align: center; }
.header-centred .masthead .row { justify-content: center; }
.header-centred .menu { display: none; }

.listing { display: grid; gap: var(--space-2); padding: 0 18px 22px; }
.places { display: flex; justify-content: space-around; gap: 12px; margin-top: auto; padding: 12px 18px; border-top: max(1px, var(--border-width)) solid var(--edge); background: var(--color-surface); }
.here { color: var(--color-primary-text); font-weight: 700; text-decoration: underline 2px; text-underline-offset: 6px; }
.items { display: grid; }
.item { display: flex; align-items: center; gap: 10px; padding-block: var(--space-3); }
.name { flex: 1; line-height: 1.3; }
.mark { flex: none; width: 24px; height: 24px; border-radius: var(--radius-md); background: var(--color-primary); }
.item:nth-child(2) .mark { background: var(--color-accent); }
.item:nth-child(3) .mark { background: var(--color-secondary); }
:is(.list-rows, .list-table) .mark { display: none; }
.list-rows .item { border-top: max(1px, var(--border-width)) solid var(--edge); }
:is(.list-cards, .list-tiles) .item, .list-table .items, .state { border: var(--line-of-box); border-radius: var(--radius-lg); background: var(--color-surface); }
:is(.list-cards, .list-tiles) .item, .list-table .items, .button.primary, :is(.depth-hard, .depth-bevel, .depth-puffy) .button { box-shadow: var(--shadow-raised); }
:is(.list-cards, .list-tiles) .items { gap: max(8px, var(--space-3)); }
:is(.list-cards, .list-tiles, .list-table) .item { padding-inline: 12px; }
.list-table .items { overflow: hidden; }
.list-table .item { padding-block: max(6px, var(--space-2)); }
.list-table .item:nth-child(even) { border-block: 1px solid var(--color-border); background: var(--color-surface-alt); }
.list-tiles .items { grid-template-columns: 1fr 1fr; }
.list-tiles .item:first-child { grid-column: span 2; }
.list-tiles .item + .item { flex-direction: column; align-items: start; }
.badge { flex: none; padding: 1px 8px; border-radius: var(--radius-md); font-size: var(--text-xs); font-weight: 600; }
.badge.success { background: var(--color-success-soft); color: var(--color-success); }
.badge.warning { background: var(--color-warning-soft); color: var(--color-warning); }
.badge.accent { background: var(--color-accent-soft); color: var(--color-accent-text); }

.face-heading { font-size: var(--text-xl); }
.face-body { font-size: var(--text-md); }
.face-mono { font-family: var(--font-mono); white-space: pre-wrap; }
/* A font that is missing measures the same as the serif behind it. Any difference shrinks the notice to nothing. */
@property --serif-ch { syntax: '<length>'; inherits: true; initial-value: 0px; }
@property --serif-ex { syntax: '<length>'; inherits: true; initial-value: 0px; }
@property --apart { syntax: '<length>'; inherits: true; initial-value: 0px; }
.face .caption { display: flex; flex-wrap: wrap; align-items: baseline; gap: 0 8px; margin-top: 2px; }
.gauge { display: flex; font: 1000px/0 serif; --serif-ch: 1ch; --serif-ex: 1ex; }
.probe { display: flex; --apart: calc(max(1ch - var(--serif-ch), var(--serif-ch) - 1ch) + max(1ex - var(--serif-ex), var(--serif-ex) - 1ex)); }
.stand-in { font: italic max(0px, 11px - 1000 * var(--apart)) / 1.3 system-ui, sans-serif; }

.swatches { display: grid; grid-template-columns: repeat(4, 1fr); gap: 10px 6px; }
.swatches .caption { overflow-wrap: normal; white-space: nowrap; font-size: 10px; }
.swatch { height: 36px; margin-bottom: 4px; border-radius: var(--radius-sm); box-shadow: inset 0 0 0 1px var(--color-shadow); }
.hex { display: block; font-family: ui-monospace, monospace; }

.button {
  display: inline-flex; align-items: center; min-height: var(--control-height); padding: 0 max(12px, var(--space-3));
  border: max(1px, var(--border-width)) solid var(--color-border-control); border-radius: var(--radius-md);
  background: var(--color-surface); font-weight: 600; line-height: 1.2;
}
.button.primary { border-color: transparent; background: var(--color-primary); color: var(--color-on-primary); }
.button.destructive { border-color: currentColor; color: var(--color-danger); }
.edge-heavy :is(.button, .input) { border-color: var(--edge); }
.link { color: var(--color-primary-text); font-weight: 600; text-decoration: underline; text-underline-offset: 3px; }
.field-name { margin-bottom: 6px; font-weight: 600; }
.input {
  display: flex; align-items: center; height: var(--control-height); padding-inline: 12px; background: var(--color-surface);
  border: max(1px, var(--border-width)) solid var(--color-border-control); border-radius: var(--radius-md);
  outline: 2px solid var(--color-focus); outline-offset: 1px;
}
.caret { height: 1.2em; border-left: 1px solid; }
.check, .switch { flex: none; height: 20px; background: var(--color-primary); color: var(--color-on-primary); box-shadow: inset 0 0 0 1px var(--color-focus); }
.check { width: 20px; border-radius: min(6px, var(--radius-sm)); font: 700 13px/20px system-ui, sans-serif; text-align: center; }
.switch { width: 36px; margin-left: 8px; padding: 3px 3px 3px 19px; border-radius: calc(var(--radius-md) * 3); }
.switch::before { content: ''; display: block; height: 14px; border-radius: inherit; background: currentColor; }

.state { display: grid; justify-items: start; gap: 8px; margin-top: 3px; padding: 12px 14px; border-radius: min(16px, var(--radius-lg)); }
.bone, .meter { width: 100%; height: 10px; border-radius: var(--radius-sm); background: var(--color-border); }
.bone + .bone { width: 60%; }
.meter { height: 6px; background: linear-gradient(90deg, var(--color-primary) 33%, var(--color-border) 0); }
.title { font-size: var(--text-lg); }
.state.empty { justify-items: center; gap: 12px; padding-block: 18px; border: max(1px, var(--border-width)) dashed var(--color-border-control); background: none; text-align: center; }
.state.error { border-color: var(--color-danger); background: var(--color-danger-soft); }
.state.error :is(b, .link) { color: var(--color-danger); }
.state.complete { border-color: var(--color-success); background: var(--color-success-soft); color: var(--color-success); }
`;
