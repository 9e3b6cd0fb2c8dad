/** Test support for every module: temporary directories, and assumptions on installed programs. */
package io.footfall.testdata;
