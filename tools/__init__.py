"""Development tools, which are not part of the package: conformance, benchmarks and screenshots."""
