/** The command line: options, exit codes, and text and JSON output. */
package io.footfall.runners.cli;
