// The x-axis that all time charts share. A position is a time in ms, with the gaps between runs shortened.

const DAY_MS = 86_400_000;
const TICK_STEPS_MS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200, 86_400].map((seconds) => seconds * 1000);
const TOTAL_GAP_FRACTION = 0.05;

class Timeline {
  /** Covers the buckets of every element of `timeAxes`. */
  constructor(timeAxes) {
    const ranges = timeAxes.flatMap(({ runs, widthMs }) => runs.map(([startMs, count]) => ({ startMs, endMs: startMs + count * widthMs })));
    this.segments = [];
    for (const range of ranges.sort((a, b) => a.startMs - b.startMs)) {
      const previous = this.segments.at(-1);
      if (previous && range.startMs <= previous.endMs) previous.endMs = Math.max(previous.endMs, range.endMs);
      else this.segments.push(range);
    }
    const activeMs = this.segments.reduce((sum, segment) => sum + segment.endMs - segment.startMs, 0);
    const gapWidth = Math.ceil((activeMs * TOTAL_GAP_FRACTION) / this.segments.length);
    this.length = 0;
    this.segments.forEach((segment, i) => {
      segment.position = this.length + (i ? gapWidth : 0);
      this.length = segment.position + segment.endMs - segment.startMs;
    });
    this.zoneOffsets = timeAxes.flatMap((axis) => axis.zoneOffsets).sort((a, b) => a[0] - b[0]);
    const formatDate = (epochMs) => this.formatLocalTime(epochMs).slice(0, 10);
    this.spansDays = activeMs > 0 && formatDate(this.segments[0].startMs) !== formatDate(this.segments.at(-1).endMs - 1);
  }

  convertToPosition(epochMs) {
    const segment = this.segments.findLast(({ startMs }) => startMs <= epochMs) ?? this.segments[0];
    return segment.position + clamp(epochMs, segment.startMs, segment.endMs) - segment.startMs;
  }

  convertToTime(position) {
    const segment = this.segments.findLast((candidate) => candidate.position <= position) ?? this.segments[0];
    return Math.min(segment.endMs, segment.startMs + position - segment.position);
  }

  getZoneOffsetMs(epochMs) {
    return (this.zoneOffsets.findLast(([startMs]) => startMs <= epochMs) ?? this.zoneOffsets[0])[1];
  }

  /** Returns "yyyy-MM-dd HH:mm:ss.SSS" in the report's time zone. */
  formatLocalTime(epochMs) {
    return new Date(epochMs + this.getZoneOffsetMs(epochMs)).toISOString().slice(0, 23).replace("T", " ");
  }

  formatTime(epochMs, hasMilliseconds) {
    return this.formatLocalTime(epochMs).slice(this.spansDays ? 5 : 11, hasMilliseconds ? 23 : 19);
  }

  formatRange(startMs, endMs, hasMilliseconds) {
    const [start, end] = [startMs, endMs].map((epochMs) => this.formatTime(epochMs, hasMilliseconds));
    return `${start} to ${this.spansDays && start.slice(0, 5) === end.slice(0, 5) ? end.slice(6) : end}`;
  }

  /** Returns ticks at round local times, and at the start of a run that contains none. */
  computeTicks(min, max, widthPx) {
    const hasDates = this.convertToTime(max) - this.convertToTime(min) > DAY_MS / 2;
    const minSpacing = ((max - min) * (hasDates ? 110 : 66)) / widthPx;
    const stepMs = TICK_STEPS_MS.find((step) => step >= minSpacing) ?? Math.ceil(minSpacing / DAY_MS) * DAY_MS;
    const ticks = [];
    for (const segment of this.segments) {
      const startMs = segment.startMs + Math.max(0, min - segment.position);
      const endMs = Math.min(segment.endMs, segment.startMs + max - segment.position);
      const offsetMs = this.getZoneOffsetMs(startMs);
      const alignedMs = Math.ceil((startMs + offsetMs) / stepMs) * stepMs - offsetMs;
      for (let timeMs = alignedMs <= endMs ? alignedMs : startMs; timeMs <= endMs; timeMs += stepMs) {
        const position = this.convertToPosition(timeMs);
        const text = this.formatLocalTime(timeMs).slice(hasDates ? 5 : 11, stepMs >= DAY_MS && hasDates ? 10 : stepMs >= 60_000 ? 16 : 19);
        if (!ticks.length || position - ticks.at(-1).position >= minSpacing) ticks.push({ position, text });
      }
    }
    return ticks;
  }
}
