# Footfall's settings. Relative paths start at this file. Test them with: footfall check

# The zone of the wall-clock times in your source. It decides when a day has ended.
timezone: Asia/Shanghai

# How many past days "footfall run" reads again each night, for rows that came late.
# lookbackDays: 2

warehouse:
  # A folder for the tables' files and an embedded metastore.
  dir: warehouse
  # Or your own Hive metastore. hive-site.xml and HADOOP_CONF_DIR are honoured.
  # metastore: thrift://metastore.example.com:9083
  # What writes ORC files: native, or hcatalog (Beam's HCatalogIO), which is slower.
  # writer: native

# A password comes from an environment variable or from a file, never from here.
# On a cluster, use a file on Hadoop's file system: hdfs:///user/etl/chat.password
databases:
  chat:
    url: jdbc:mysql://localhost:3306/nev
    user: etl
    passwordEnv: CHAT_PASSWORD
    # maxConnections: 4
  bi:
    url: jdbc:mysql://localhost:3306/scrm_bi
    user: etl
    passwordFile: bi.password

visits:
  # The database with web_chat_ems_YYYY_MM, and the one that gets the counts.
  source: chat
  target: bi
  # quarterly: partitions by year, quarter, month and day. monthly: by year, month and day.
  layout: quarterly
  # What becomes of a visit that has no text row: keep, or drop as an inner join does.
  # unmatched: keep
  # The Hive databases are <prefix>_ods, <prefix>_dwd and <prefix>_dws.
  # prefix: itcast
  # 1 names each ODS partition for the day after its visits, as many older scripts do.
  # odsDayOffset: 0

# New users, active users and view depth, from a tracking script's events.
# events:
#   logs: collector/*.log
#   # Or: hbase: {quorum: "zookeeper.example.com:2181", table: eventlog, family: log}
#   target: bi

# App logs in <root>/topic_start/<day>/ and <root>/topic_event/<day>/, to ODS and on to Parquet.
# applogs:
#   root: origin_data/gmall/log
#   database: gmall

# Each day a small table whole, and of its large children the rows whose parent changed.
# sync:
#   coursewares:
#     source: chat
#     table: ct_teach_coursewares
#     into: stg.stg_ct_teach_coursewares
#     changed: update_time
#     children:
#       - table: ct_teach_coursewares_content
#         key: coursewares_id
#         into: stg.stg_ct_teach_coursewares_content

# Distinct counts of a table of your own: footfall cube orders --all
# cubes:
#   orders:
#     from: {database: chat, table: orders, where: "status = 'paid'"}   # Or: {hive: shop.orders}
#     time: created_at
#     grains: [hour, day, week, month, quarter, year]
#     # Each count, and the column whose distinct values it counts.
#     distinct: {buyers: user_id, devices: device_id}
#     # The groupings. [] is the total.
#     by: [[], [city], [channel], [city, channel]]
#     # The Hive table. The one in the target is called orders too.
#     into: dws.orders
#     target: bi
