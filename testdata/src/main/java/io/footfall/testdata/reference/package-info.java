/** The expected results of the visits job, computed without any product code. */
package io.footfall.testdata.reference;
