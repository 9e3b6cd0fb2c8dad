package io.footfall.pipeline.plan;

import io.footfall.transforms.failure.ErrorCode;

/** Whether a run may continue where missing input shrinks stored results. */
public enum DataLossPolicy {
  REFUSE,
  ALLOW;

  /** Throws under {@link #REFUSE}. {@code loss} is a clause that names what is missing. */
  public void check(String loss) {
    if (this == REFUSE) {
      throw ErrorCode.DATA_LOSS.toException(
          "%s, so stored results would shrink. Restore what is missing, or add --allow-loss if the loss is intended.",
          loss);
    }
  }
}
