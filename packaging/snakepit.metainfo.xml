<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>games.snakepit.Snakepit</id>
  <name>Snakepit</name>
  <summary>Snake and five more arcade games, alone or with friends</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Play Snake as you remember it, or Stages, Arena, Bomber, Versus and League. Every record can
      be watched and raced.
    </p>
    <p>
      Friends join at the same screen, or from a link in their browser. Programs can take a seat
      too.
    </p>
  </description>
  <launchable type="desktop-id">snakepit.desktop</launchable>
  <provides>
    <binary>snakepit</binary>
    <binary>snakepit-client</binary>
    <binary>snakepit-server</binary>
  </provides>
  <supports>
    <control>keyboard</control>
    <control>pointing</control>
    <control>gamepad</control>
    <control>touch</control>
  </supports>
  <content_rating type="oars-1.1">
    <content_attribute id="violence-cartoon">mild</content_attribute>
    <content_attribute id="money-gambling">moderate</content_attribute>
  </content_rating>
  <releases>
    <release version="0.2.0" date="2026-12-29"/>
  </releases>
</component>
