package io.footfall.transforms.write;

import java.io.Serializable;
import java.util.List;

/**
 * Input that a task could not use. The job decides whether {@code partition} fails because of it.
 */
public record InputError(List<String> partition, String message) implements Serializable {}
