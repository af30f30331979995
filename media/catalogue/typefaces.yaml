# The families that the pairings use, each with its licence as an SPDX id. MPL ships and fetches none of them, so each
# class has a fallback stack of like fonts that come with macOS, Windows and Linux.

- class: grotesque
  fallback: [Helvetica Neue, Arial Nova, Roboto, Nimbus Sans, Liberation Sans, Arial, sans-serif]
  families:
    {
      Inter: OFL-1.1,
      Geist: OFL-1.1,
      Public Sans: OFL-1.1,
      Roboto: OFL-1.1,
      Space Grotesk: OFL-1.1,
      Work Sans: OFL-1.1,
      Instrument Sans: OFL-1.1,
      Bricolage Grotesque: OFL-1.1,
      Archivo: OFL-1.1,
      Karla: OFL-1.1,
      Heebo: OFL-1.1,
      Rubik: OFL-1.1,
      IBM Plex Sans: OFL-1.1,
    }

- class: gothic
  fallback: [Franklin Gothic, Franklin Gothic Medium, Helvetica Neue, Nimbus Sans, Liberation Sans, sans-serif]
  families: { Libre Franklin: OFL-1.1 }

- class: black grotesque
  fallback: [Arial Black, Helvetica Neue, DejaVu Sans, sans-serif]
  families: { Archivo Black: OFL-1.1 }

- class: humanist
  fallback: [Seravek, Segoe UI, Ubuntu, Noto Sans, Calibri, DejaVu Sans, sans-serif]
  families:
    {
      Source Sans 3: OFL-1.1,
      Noto Sans: OFL-1.1,
      Open Sans: OFL-1.1,
      Fira Sans: OFL-1.1,
      Lato: OFL-1.1,
      PT Sans: OFL-1.1,
      Merriweather Sans: OFL-1.1,
      Alegreya Sans: OFL-1.1,
      Cabin: OFL-1.1,
      Proza Libre: OFL-1.1,
      Mukta: OFL-1.1,
      Sarabun: OFL-1.1,
    }

- class: wide and legible
  fallback: [Verdana, DejaVu Sans, sans-serif]
  families:
    {
      Atkinson Hyperlegible: OFL-1.1,
      Lexend: OFL-1.1,
      Andika: OFL-1.1,
      Unbounded: OFL-1.1,
      Sora: OFL-1.1,
      Syne: OFL-1.1,
    }

- class: geometric display
  fallback: [Futura, Century Gothic, URW Gothic, Avenir Next, sans-serif]
  families:
    {
      Jost: OFL-1.1,
      Josefin Sans: OFL-1.1,
      Outfit: OFL-1.1,
      Poppins: OFL-1.1,
      Montserrat: OFL-1.1,
      Red Hat Display: OFL-1.1,
      Kanit: OFL-1.1,
    }

- class: geometric text
  fallback: [Avenir Next, Avenir, Corbel, URW Gothic, Noto Sans, sans-serif]
  families:
    {
      Manrope: OFL-1.1,
      Plus Jakarta Sans: OFL-1.1,
      DM Sans: OFL-1.1,
      Figtree: OFL-1.1,
      Red Hat Text: OFL-1.1,
      Nunito Sans: OFL-1.1,
      Mulish: OFL-1.1,
      Raleway: OFL-1.1,
    }

- class: industrial
  fallback: [Bahnschrift, DIN Alternate, Roboto, Nimbus Sans, Liberation Sans, sans-serif]
  families: { Barlow: OFL-1.1, Overpass: OFL-1.1, Chakra Petch: OFL-1.1, Exo 2: OFL-1.1 }

- class: condensed
  fallback:
    [
      Avenir Next Condensed,
      Bahnschrift Condensed,
      Arial Narrow,
      Nimbus Sans Narrow,
      Liberation Sans Narrow,
      DejaVu Sans Condensed,
      Impact,
      sans-serif,
    ]
  families: { Oswald: OFL-1.1, Bebas Neue: OFL-1.1, Barlow Condensed: OFL-1.1 }

- class: rounded
  fallback: [ui-rounded, Hiragino Maru Gothic ProN, Arial Rounded MT Bold, Comfortaa, Manjari, Calibri, sans-serif]
  families: { Nunito: OFL-1.1, Fredoka: OFL-1.1, Baloo 2: OFL-1.1, Quicksand: OFL-1.1 }

- class: old-style serif
  fallback: [Iowan Old Style, Palatino Linotype, Palatino, P052, Noto Serif, serif]
  families:
    {
      Fraunces: OFL-1.1,
      EB Garamond: OFL-1.1,
      Cormorant Garamond: OFL-1.1,
      Alegreya: OFL-1.1,
      Crimson Pro: OFL-1.1,
      Young Serif: OFL-1.1,
      Lora: OFL-1.1,
    }

- class: text serif
  fallback: [Charter, Bitstream Charter, Sitka Text, Cambria, Georgia, Noto Serif, serif]
  families:
    {
      Literata: OFL-1.1,
      Merriweather: OFL-1.1,
      Newsreader: OFL-1.1,
      PT Serif: OFL-1.1,
      IBM Plex Serif: OFL-1.1,
      Libre Baskerville: OFL-1.1,
    }

- class: narrow serif
  fallback: [Times New Roman, Nimbus Roman, Liberation Serif, serif]
  families: { STIX Two Text: OFL-1.1, Instrument Serif: OFL-1.1, Frank Ruhl Libre: OFL-1.1 }

- class: high-contrast serif
  fallback: [Didot, Bodoni MT, Noto Serif Display, Sylfaen, C059, serif]
  families: { Playfair Display: OFL-1.1, Bodoni Moda: OFL-1.1, DM Serif Display: OFL-1.1 }

- class: inscription
  fallback: [Copperplate, Perpetua Titling MT, Palatino Linotype, P052, serif]
  families: { Cinzel: OFL-1.1 }

- class: slab
  fallback: [Rockwell, Rockwell Nova, Roboto Slab, Sitka Small, DejaVu Serif, serif]
  families: { Zilla Slab: OFL-1.1, Bitter: OFL-1.1 }

- class: handwriting
  fallback: [Bradley Hand, Segoe Print, Chilanka, Comic Sans MS, cursive]
  families: { Caveat: OFL-1.1 }

- class: monospace
  fallback: [ui-monospace, Menlo, Cascadia Mono, Consolas, DejaVu Sans Mono, monospace]
  families:
    {
      JetBrains Mono: OFL-1.1,
      Geist Mono: OFL-1.1,
      IBM Plex Mono: OFL-1.1,
      Roboto Mono: OFL-1.1,
      Fira Code: OFL-1.1,
      Noto Sans Mono: OFL-1.1,
      Source Code Pro: OFL-1.1,
      Red Hat Mono: OFL-1.1,
      DM Mono: OFL-1.1,
      Space Mono: OFL-1.1,
      Overpass Mono: OFL-1.1,
      Share Tech Mono: OFL-1.1,
      PT Mono: OFL-1.1,
      M PLUS 1 Code: OFL-1.1,
      Nanum Gothic Coding: OFL-1.1,
    }

- class: pixel
  fallback: [Monaco, Lucida Console, DejaVu Sans Mono, monospace]
  families: { Pixelify Sans: OFL-1.1, VT323: OFL-1.1 }

- class: typewriter
  fallback: [Courier New, Nimbus Mono PS, Liberation Mono, monospace]
  families: { Courier Prime: OFL-1.1 }

- class: Japanese mincho
  fallback: [Hiragino Mincho ProN, Yu Mincho, Noto Serif CJK JP, serif]
  families: { Noto Serif JP: OFL-1.1 }

- class: Japanese gothic
  fallback: [Hiragino Sans, Yu Gothic, Noto Sans CJK JP, sans-serif]
  families: { Noto Sans JP: OFL-1.1 }

- class: Simplified Chinese
  fallback: [PingFang SC, Microsoft YaHei, Noto Sans CJK SC, sans-serif]
  families: { Noto Sans SC: OFL-1.1 }

- class: Korean
  fallback: [Apple SD Gothic Neo, Malgun Gothic, Noto Sans CJK KR, sans-serif]
  families: { IBM Plex Sans KR: OFL-1.1, Noto Sans KR: OFL-1.1 }

- class: Arabic sans
  fallback: [Geeza Pro, Segoe UI, Noto Sans Arabic, sans-serif]
  families: { Cairo: OFL-1.1 }

- class: Arabic naskh
  fallback: [Geeza Pro, Traditional Arabic, Times New Roman, serif]
  families: { Noto Naskh Arabic: OFL-1.1 }
