package io.footfall.transforms.hcatalog;

import io.footfall.transforms.block.Column;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.storage.Storage;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.function.IntFunction;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.columnar.BytesRefArrayWritable;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Serializes and deserializes rows in memory, and refuses those that change. SerDes with in-band
 * delimiters and NULL markers corrupt some values silently, and HCatalog does not detect that.
 */
final class RoundTripValidator {
  private final IntermediateFiles format;
  private final List<Field> fields;
  private final AbstractSerDe serde;
  private final ObjectInspector rowInspector;

  RoundTripValidator(IntermediateFiles format, List<Field> fields) throws IOException {
    this.format = format;
    this.fields = fields;
    serde = createSerDe(format);
    rowInspector =
        TypeInfoUtils.getStandardJavaObjectInspectorFromTypeInfo(
            TypeInfoFactory.getStructTypeInfo(
                Field.names(fields),
                fields.stream()
                    .map(field -> TypeInfoUtils.getTypeInfoFromTypeString(field.type().hiveName()))
                    .toList()));
  }

  private static AbstractSerDe createSerDe(IntermediateFiles format) throws IOException {
    Configuration configuration = Storage.forLibraries();
    Properties properties = new Properties();
    properties.putAll(format.serdeProperties());
    try {
      Class<?> serdeClass = configuration.getClassByName(format.serdeClass());
      if (!(ReflectionUtils.newInstance(serdeClass, configuration)
          instanceof AbstractSerDe serde)) {
        throw FootfallException.usage(
            "%s is not a SerDe of Hive 2.3. Add a jar that was built for that version.",
            format.serdeClass());
      }
      serde.initialize(configuration, properties, null);
      return serde;
    } catch (ClassNotFoundException | SerDeException e) {
      throw new IOException(e);
    }
  }

  void validateRows(List<@Nullable Column> columns, int rowCount) {
    IntFunction<List<@Nullable Object>> converter = HiveObjects.createRowConverter(fields, columns);
    try {
      for (int row = 0; row < rowCount; row++) {
        List<@Nullable Object> values = converter.apply(row);
        Writable serialized = serde.serialize(values, rowInspector);
        if (serialized instanceof Text || serialized instanceof BytesRefArrayWritable) {
          checkDeserialization(serialized, columns, values);
        }
      }
    } catch (SerDeException e) {
      throw FootfallException.refused(
          "Hive can't write a row as %s: %s. Use an ORC table.",
          format.serdeClass(), FootfallException.reason(e));
    }
  }

  private void checkDeserialization(
      Writable serialized, List<@Nullable Column> columns, List<@Nullable Object> expected)
      throws SerDeException {
    if (format.isLineOriented()
        && serialized.toString().chars().anyMatch(unit -> unit == '\n' || unit == '\r')) {
      throw createRefusal("with a line break");
    }
    StructObjectInspector inspector = (StructObjectInspector) serde.getObjectInspector();
    Object row = serde.deserialize(serialized);
    for (int index = 0; index < fields.size(); index++) {
      StructField field = inspector.getAllStructFieldRefs().get(index);
      if (columns.get(index) != null
          && field.getFieldObjectInspector() instanceof PrimitiveObjectInspector primitive) {
        Object actual = primitive.getPrimitiveJavaObject(inspector.getStructFieldData(row, field));
        if (!Arrays.equals(HiveObjects.toBytes(actual), HiveObjects.toBytes(expected.get(index)))) {
          throw createRefusal("of " + fields.get(index).name());
        }
      }
    }
  }

  private FootfallException createRefusal(String description) {
    return ErrorCode.VALUE_NOT_ENCODABLE.toException(
        "A value %s could not be read back from %s. Use an ORC or Parquet table.",
        description, format.serdeClass());
  }
}
