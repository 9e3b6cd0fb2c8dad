MVN = mvn --batch-mode --no-transfer-progress $(MVN_FLAGS)
LAUNCHER = runners/target/dist/bin/footfall
BIOME = npx --yes @biomejs/biome@2.6.13
CLUSTER_TESTS = SparkSubmitIT,YarnIT,KerberosIT,LeaseIT,LibraryIT

.PHONY: help demo test test-fast test-cluster dist format lint bench bench-kernel

help: ## List these targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' Makefile | expand -t 14

demo: dist ## Run the jobs on generated months, and leave a dashboard in demo/
	java -Dstdout.encoding=UTF-8 -cp "testdata/target/classes:$$(cat testdata/target/class-path)" io.footfall.testdata.demo.Demo $(LAUNCHER) demo

test: ## Run the tests
	$(MVN) -Pdist verify

test-fast: ## Run the tests that are not slow, with one smoke test of each job, in under 3 minutes
	$(MVN) -Pfast test

test-cluster: ## Run the tests on HDFS and YARN; installs Spark unless SPARK_HOME is set
	$(MVN) --quiet -DskipTests -pl transforms -am install
	SPARK_HOME=$$(.ci/install-spark) && export SPARK_HOME && \
	  $(MVN) -Pdist,cluster '-Dit.test=$(CLUSTER_TESTS)' -Dfailsafe.failIfNoSpecifiedTests=false \
	  -Dtest=none -Dsurefire.failIfNoSpecifiedTests=false verify

dist: ## Build the launcher, the bundle for spark-submit and the archive, in runners/target
	rm -rf runners/target/dist
	$(MVN) --quiet -DskipTests -Pdist package

format: ## Format the code
	$(MVN) --quiet -Pbenchmarks,cluster spotless:apply
	$(BIOME) check --write

lint: ## Check the format, and compile everything under Error Prone and NullAway
	$(BIOME) ci --error-on-warnings
	$(MVN) --quiet -Plint,benchmarks,cluster clean spotless:check test-compile

bench: ## Time Footfall beside its peers; BENCH picks scenarios and sizes
	$(MVN) --quiet -DskipTests -Pdist,benchmarks package
	java --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow -jar benchmarks/target/footfall-benchmarks.jar $(BENCH)

bench-kernel: ## Time the counting kernel with JMH
	$(MVN) --quiet -DskipTests -Pbenchmarks package
	java -cp "benchmarks/target/footfall-benchmarks.jar:runners/target/dist/lib/*" org.openjdk.jmh.Main
