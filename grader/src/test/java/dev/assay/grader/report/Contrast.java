package dev.assay.grader.report;

import java.util.List;

/** Computes the contrast of the text on a page, as WCAG 2 defines it. */
final class Contrast {
    /** A canvas blends each element's backgrounds, whatever notation the styles give them in. */
    private static final String SCRIPT = """
            const canvas = new OffscreenCanvas(1, 1).getContext('2d', {willReadFrequently: true});
            const known = new Map();
            const luminance = (layers) => {
              const key = layers.join();
              if (!known.has(key)) {
                for (const colour of layers) {
                  canvas.fillStyle = colour;
                  canvas.fillRect(0, 0, 1, 1);
                }
                const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map((byte) => byte / 255)
                    .map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
                known.set(key, 0.2126 * r + 0.7152 * g + 0.0722 * b);
              }
              return known.get(key);
            };
            const paper = matchMedia('(prefers-color-scheme: dark)').matches ? '#121212' : '#fff';
            const below = (element) =>
                (element ? [...below(element.parentElement), getComputedStyle(element).backgroundColor] : [paper]);
            const low = new Set();
            for (const element of document.body.querySelectorAll('*')) {
              const hasText = [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
              if (hasText && element.checkVisibility() && element.localName !== 'title') {
                const style = getComputedStyle(element);
                const ink = element instanceof SVGElement ? style.fill : style.color;
                const stops = style.backgroundImage.match(/(rgba?|color)\\([^)]*\\)/g) ?? ['transparent'];
                for (const stop of stops) {
                  const layers = [...below(element), stop];
                  const [a, b] = [luminance(layers) + 0.05, luminance([...layers, ink]) + 0.05];
                  const ratio = Math.max(a / b, b / a);
                  if (ratio < arguments[0]) {
                    low.add(`${element.localName}.${[...element.classList].join('.')}: ${ratio.toFixed(2)}`);
                  }
                }
              }
            }
            return [...low];
            """;

    private Contrast() {}

    /** Each kind of element on the open page whose text has less contrast than this, with the contrast that it has. */
    static List<String> below(double ratio, Browser browser) {
        return browser.strings(SCRIPT, ratio);
    }
}
