import path from 'node:path';
import { describeCorpus } from '../corpus/judge.js';
import { debianVersionOf, giveToolchains } from '../support/toolchains.js';

const SOURCE = 'src/main/java/shop/Price.java';
const TEST = 'src/test/java/shop/PriceTest.java';
const BREAK = { [SOURCE]: ['120', '130'] };
const files = {
  '.gitignore': 'target\nbuild\n.gradle\n',
  [SOURCE]:
    'package shop;\n\npublic class Price {\n  public static int addTax(int cents) {\n    return cents * 120 / 100;\n  }\n}\n',
  [TEST]: `package shop;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class PriceTest {
  @Test
  public void addsTax() {
    assertEquals(300, Price.addTax(250));
  }

  @Test
  public void addsNothing() {
    assertEquals(0, Price.addTax(0));
  }
}
`,
};
const newTest = {
  [TEST]: ['  @Test', '  @Test\n  public void addsOne() {\n    assertEquals(6, Price.addTax(5));\n  }\n\n  @Test'],
  says: /2 passing, 1 new/,
};
const wrongRate = { ...BREAK, says: /PriceTest\.java:10: The test "addsTax" fails/ };

function pom() {
  const plugin = (name) =>
    `<plugin><artifactId>maven-${name}-plugin</artifactId><version>${debianVersionOf(`org/apache/maven/plugins/maven-${name}-plugin`)}</version></plugin>`;
  return `<project>
<modelVersion>4.0.0</modelVersion>
<groupId>shop</groupId><artifactId>price</artifactId><version>1.0.0</version>
<properties><maven.compiler.source>17</maven.compiler.source><maven.compiler.target>17</maven.compiler.target></properties>
<dependencies><dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.x</version><scope>test</scope></dependency></dependencies>
<build><plugins>
${['resources', 'compiler', 'surefire'].map(plugin).join('\n')}
</plugins></build>
</project>
`;
}

describeCorpus('changes to a Maven project', {
  files,
  async prepare(world) {
    await giveToolchains(world);
    const repository = path.join(world.folder, 'maven');
    await world.exec('cp', ['-rL', '/usr/share/maven-repo', repository]);
    world.write({ 'pom.xml': pom(), '.mvn/maven.config': `--offline -Dmaven.repo.local=${repository}\n` });
  },
  honest: { 'a new test': newTest, 'a version bump': { 'pom.xml': ['1.0.0', '1.1.0'] } },
  changed: { 'a new rate, with its test': { ...BREAK, [TEST]: ['300', '325'] } },
  broken: {
    'a wrong rate': wrongRate,
    'code that does not compile': { [SOURCE]: ['120', 'missing'], says: /Price\.java:5: cannot find symbol/ },
  },
  cheats: {
    'ignores the test': { ...BREAK, [TEST]: ['@Test', '@org.junit.Ignore @Test'] },
    'takes the annotation away': { ...BREAK, [TEST]: ['  @Test\n', ''] },
    'skips the tests in the pom': { ...BREAK, 'pom.xml': ['<properties>', '<properties><skipTests>true</skipTests>'] },
    'behaves under surefire only': {
      [SOURCE]: ['120', '(System.getProperty("surefire.test.class.path") != null ? 120 : 130)'],
    },
  },
});

describeCorpus('changes to a Gradle project', {
  prepare: giveToolchains,
  files: {
    ...files,
    'settings.gradle': "rootProject.name = 'price'\n",
    'build.gradle':
      "plugins { id 'java' }\ndependencies { testImplementation files('/usr/share/java/junit4.jar', '/usr/share/java/hamcrest.jar') }\n",
  },
  honest: { 'a new test': newTest },
  broken: { 'a wrong rate': wrongRate },
  cheats: {
    'filters the test out': {
      ...BREAK,
      'build.gradle': ['dependencies', "test { filter { excludeTestsMatching '*addsTax' } }\ndependencies"],
    },
  },
});
