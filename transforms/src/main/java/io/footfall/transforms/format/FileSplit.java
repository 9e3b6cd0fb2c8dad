package io.footfall.transforms.format;

import java.io.Serializable;
import java.util.List;

/** The stripes, or rows, of a partition's file that start within a byte range. */
public record FileSplit(List<String> partition, DataFile file, long offset, long length)
    implements Serializable {}
