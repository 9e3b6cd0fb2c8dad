package io.footfall.transforms.failure;

/** The changes that readers can observe, in the order of a commit. */
public enum CommitStep {
  /** Precedes all other steps for a Hive table. */
  PUBLISH_TABLE,
  MOVE_OLD_DIRECTORY,
  MOVE_NEW_DIRECTORY,
  ADD_PARTITIONS,
  SET_PARTITION_LOCATIONS,
  APPEND_FILES,
  REPLACE_FILES,
  BEGIN_EXPORT,
  COMMIT_EXPORT,
  DELETE_SCRATCH_FILES
}
