<?xml version="1.0" encoding="UTF-8"?>
<!-- The field that Solr's guide advises for the Tagger, with its fastest postings format. -->
<schema name="names" version="1.7">
  <fieldType name="string" class="solr.StrField"/>
  <fieldType name="tag" class="solr.TextField" postingsFormat="FST50" omitNorms="true" omitTermFreqAndPositions="true">
    <analyzer type="index">
      <tokenizer name="standard"/>
      <filter name="lowercase"/>
      <filter name="concatenateGraph" preservePositionIncrements="false"/>
    </analyzer>
    <analyzer type="query">
      <tokenizer name="standard"/>
      <filter name="lowercase"/>
    </analyzer>
  </fieldType>
  <field name="id" type="string" stored="false" docValues="true"/>
  <field name="name" type="tag" stored="false"/>
  <uniqueKey>id</uniqueKey>
</schema>
