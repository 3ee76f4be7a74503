"""Scripts that build the bundled profile and measure the product. Run each as `python -m benchmarks.NAME`."""
