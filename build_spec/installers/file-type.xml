<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-tableside">
    <comment>Tableside file</comment>
    <icon name="tableside"/>
    <glob pattern="*.tableside"/>
  </mime-type>
</mime-info>
