<skeleton>
<bones>
<bone id="0" name="main"><position x="0" y="0" z="0"/><rotation angle="1.5708"><axis x="1" y="0" z="0"/></rotation></bone>
</bones>
<bonehierarchy>
</bonehierarchy>
<animations>
</animations>
</skeleton>
