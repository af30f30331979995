# The families that the pairings use, each with its licence as an SPDX id. MPL ships and fetches none of them, so each
# class has a fallback stack of like fonts that come with macOS, Windows and Linux.

- class: grotesque
  fallback: [Helvetica Neue, Arial Nova, Roboto, Nimbus Sans, Liberation Sans, Arial, sans-serif]
  families: { Inter: OFL-1.1, Space Grotesk: OFL-1.1, Work Sans: OFL-1.1 }

- class: humanist
  fallback: [Seravek, Segoe UI, Ubuntu, Noto Sans, Calibri, DejaVu Sans, sans-serif]
  families: { Source Sans 3: OFL-1.1 }

- class: old-style
  fallback: [Iowan Old Style, Palatino Linotype, Palatino, P052, Noto Serif, serif]
  families: { Fraunces: OFL-1.1 }

- class: monospace
  fallback: [ui-monospace, Menlo, Cascadia Mono, Consolas, DejaVu Sans Mono, monospace]
  families: { JetBrains Mono: OFL-1.1, Source Code Pro: OFL-1.1, Space Mono: OFL-1.1 }
