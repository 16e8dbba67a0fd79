/** Seconds from the start of the audio. */
export interface Span {
  start: number;
  end: number;
}

export const milliseconds = (seconds: number): number => Math.round(seconds * 1000);

export const byTime = (a: Span, b: Span): number => a.start - b.start || a.end - b.end;

export const length = (span: Span): number => span.end - span.start;

export const overlap = (a: Span, b: Span): number => Math.min(a.end, b.end) - Math.max(a.start, b.start);

/** Gives a search for the spans that overlap another, greatest overlap first. */
export function indexSpans<T extends Span>(spans: Iterable<T>): (span: Span) => T[] {
  // An interval tree laid over the sorted list: the middle of each range holds that range's latest end.
  const sorted = [...spans].sort(byTime);
  const latestEnd = new Float64Array(sorted.length);
  function build(low: number, high: number): number {
    if (low >= high) return -Infinity;
    const middle = (low + high) >> 1;
    latestEnd[middle] = Math.max(sorted[middle]!.end, build(low, middle), build(middle + 1, high));
    return latestEnd[middle];
  }
  build(0, sorted.length);

  return (span) => {
    const found: T[] = [];
    function search(low: number, high: number): void {
      const middle = (low + high) >> 1;
      if (low >= high || latestEnd[middle]! <= span.start || sorted[low]!.start >= span.end) return;
      search(low, middle);
      if (overlap(sorted[middle]!, span) > 0) found.push(sorted[middle]!);
      search(middle + 1, high);
    }
    search(0, sorted.length);
    return found.sort((a, b) => overlap(b, span) - overlap(a, span));
  };
}

export function totalLength(spans: Span[]): number {
  return spans.reduce((sum, span) => sum + length(span), 0);
}
