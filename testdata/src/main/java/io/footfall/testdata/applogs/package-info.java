/** Generated app logs, the reference SQL that flattens them, and the {@code lzop} program. */
package io.footfall.testdata.applogs;
