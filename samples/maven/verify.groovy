// An expected failure of a build must have the expected cause.
def log = new File(basedir, 'build.log').text
assert log.contains('PASSED: all 2 checks passed')
assert log.contains('home: a gate failed')
assert log.contains('Record it with the goal jtl-analyze:baseline')
assert new File(basedir, 'target/jtl-analyze/compare/home/junit.xml').isFile()
