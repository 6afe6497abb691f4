"""Score sheets as SVG."""
