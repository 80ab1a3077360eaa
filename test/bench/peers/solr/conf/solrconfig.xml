<?xml version="1.0" encoding="UTF-8"?>
<config>
  <luceneMatchVersion>9.12</luceneMatchVersion>
  <schemaFactory class="ClassicIndexSchemaFactory"/>
  <codecFactory class="solr.SchemaCodecFactory"/>
  <requestHandler name="/tag" class="solr.TaggerRequestHandler">
    <lst name="defaults">
      <str name="field">name</str>
      <str name="fl">id</str>
      <!-- The tags name their ids, so no document needs fetching. -->
      <int name="rows">0</int>
      <bool name="omitHeader">true</bool>
      <bool name="indent">false</bool>
    </lst>
  </requestHandler>
</config>
