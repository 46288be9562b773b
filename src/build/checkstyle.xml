<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN" "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Layout is the formatter's job. These rules are about what it cannot see. -->
<module name="Checker">
  <property name="charset" value="UTF-8"/>
  <module name="FileLength">
    <property name="max" value="350"/>
  </module>
  <module name="TreeWalker">
    <module name="AvoidStarImport"/>
    <module name="UnusedImports"/>
    <module name="UnusedLocalVariable"/>
    <module name="NeedBraces"/>
    <module name="EmptyCatchBlock"/>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="ModifierOrder"/>
    <module name="OneTopLevelClass"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="SimplifyBooleanReturn"/>
    <module name="StringLiteralEquality"/>
    <module name="ConstantName"/>
    <module name="LocalVariableName"/>
    <module name="MemberName"/>
    <module name="MethodName"/>
    <module name="TypeName"/>
    <module name="MethodLength">
      <property name="max" value="70"/>
    </module>
    <module name="NestedIfDepth">
      <property name="max" value="2"/>
    </module>
    <module name="TodoComment"/>
    <!-- Keeps everyday words out of identifiers. docs/architecture.md has the glossary. -->
    <module name="IllegalTokenText">
      <property name="tokens" value="IDENT"/>
      <property name="format" value="(?:^|_|(?&lt;=[a-z0-9])(?=[A-Z]))(?i:afresh|aside|catalogue|chance|chosen|clumping|culprits?|damaged?|doubts?|ear|fate|fewest|figures?|flaws?|folders?|ink|judged?|lopsided|misshapen|newcomers?|patience|pictures?|places?|refus(?:al|ed?)|shelf|silences?|spells?|stretch(?:es)?|tally|tallies|things?|torn|towering|want(?:ed)?|witness(?:es)?)(?:$|_|(?&lt;=[a-z])(?=[A-Z0-9]))|^(?:MOST|LEAST|LONGEST)_"/>
      <property name="message" value="Use the technical term of the glossary in docs/architecture.md."/>
    </module>
  </module>
</module>
