"""Speed and memory, as ratios between things measured side by side. See docs/performance.md."""
