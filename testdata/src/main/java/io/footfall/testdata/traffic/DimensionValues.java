package io.footfall.testdata.traffic;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** The dimension values of a synthetic website. A few values of each dimension get most visits. */
final class DimensionValues {
  private static final List<String> PROVINCES =
      words(
          "广东 北京 江苏 浙江 上海 山东 河南 四川 湖北 河北 湖南 福建 安徽 陕西 辽宁 重庆 江西 山西 广西 天津 云南 黑龙江 吉林 贵州 内蒙古 甘肃 新疆 海南 宁夏 青海");
  private static final List<String> COUNTRIES = words("美国 日本 新加坡 韩国 澳大利亚 加拿大 英国 德国 法国 马来西亚");
  private static final List<String> TOWNS = words("长宁 安平 新城 永州 东阳 南山 西江 北川 临海 清河 金台 白云");
  private static final List<String> SUBJECTS = words("java python bigdata web ui test linux cloud");

  private static final List<String> AREAS =
      IntStream.range(0, 400).mapToObj(DimensionValues::areaAt).toList();
  private static final List<String> PAGES =
      IntStream.range(0, 5000).mapToObj(DimensionValues::pageAt).toList();
  private static final List<String> SOURCES =
      List.of("百度搜索", "", "直接访问", "360搜索", "搜狗搜索", "站内", "神马搜索", "必应", "微信", "知乎", "谷歌", "头条");
  private static final List<String> CHANNELS = words("pc wap app wechat ads mail");

  private DimensionValues() {}

  static String area(SplittableRandom random) {
    return skewed(AREAS, random);
  }

  static String source(SplittableRandom random) {
    return skewed(SOURCES, random);
  }

  static String channel(SplittableRandom random) {
    return skewed(CHANNELS, random);
  }

  /** Three in a hundred carry a click id, and so are never seen again. */
  static String page(SplittableRandom random) {
    String page = skewed(PAGES, random);
    return random.nextInt(100) < 3 ? page + "?click=" + Long.toHexString(random.nextLong()) : page;
  }

  /**
   * Zipf's law, near enough. {@code StrictMath} gives the same dimension value on every machine.
   */
  private static String skewed(List<String> dimensionValues, SplittableRandom random) {
    int rank = (int) StrictMath.pow(dimensionValues.size() + 1, random.nextDouble());
    return dimensionValues.get(Math.min(rank, dimensionValues.size()) - 1);
  }

  /** Every tenth area is abroad. */
  private static String areaAt(int rank) {
    int abroad = rank / 10;
    if (rank % 10 == 9) {
      return COUNTRIES.get(abroad % 10) + " 地区" + (abroad / 10 + 1);
    }
    int home = rank - abroad;
    return "中国 " + PROVINCES.get(home % 30) + " " + TOWNS.get((home / 30 + home % 30) % 12);
  }

  private static String pageAt(int rank) {
    String path = SUBJECTS.get(rank % SUBJECTS.size()) + "/lesson-" + rank + ".html";
    return "https://www.example.com/" + (rank == 0 ? "" : "courses/" + path);
  }

  private static List<String> words(String text) {
    return List.of(text.split(" ", -1));
  }
}
