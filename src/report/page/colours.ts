/** Okabe and Ito's palette, which readers with any common colour blindness can tell apart. */
export const COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442", "#999999"];
