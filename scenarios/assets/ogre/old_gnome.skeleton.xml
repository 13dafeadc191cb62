<skeleton>
<bones>
<bone id="0" name="hips"><position x="0" y="0" z="4.5"/><rotation angle="0"><axis x="1" y="0" z="0"/></rotation></bone>
<bone id="1" name="head"><position x="0" y="0" z="6"/><rotation angle="0"><axis x="1" y="0" z="0"/></rotation></bone>
<bone id="2" name="arm.L"><position x="2.4" y="0" z="5.3"/><rotation angle="0"><axis x="1" y="0" z="0"/></rotation></bone>
<bone id="3" name="arm.R"><position x="-2.4" y="0" z="5.3"/><rotation angle="0"><axis x="1" y="0" z="0"/></rotation></bone>
<bone id="4" name="leg.L"><position x="1.5" y="0" z="0"/><rotation angle="0"><axis x="1" y="0" z="0"/></rotation></bone>
<bone id="5" name="leg.R"><position x="-1.5" y="0" z="0"/><rotation angle="0"><axis x="1" y="0" z="0"/></rotation></bone>
<bone id="6" name="hand"><position x="-2" y="0" z="-4.3"/><rotation angle="1.13446"><axis x="1" y="0" z="0"/></rotation></bone>
</bones>
<bonehierarchy>
<boneparent bone="head" parent="hips"/>
<boneparent bone="arm.L" parent="hips"/>
<boneparent bone="arm.R" parent="hips"/>
<boneparent bone="leg.L" parent="hips"/>
<boneparent bone="leg.R" parent="hips"/>
<boneparent bone="hand" parent="arm.R"/>
</bonehierarchy>
<animations>
<animation name="Walk" length="1"><tracks>
<track bone="hips"><keyframes>
<keyframe time="0"><translate x="0" y="0" z="-0.4"/><rotate angle="0"><axis x="1" y="0" z="0"/></rotate></keyframe>
<keyframe time="0.25"><translate x="0" y="0" z="0"/><rotate angle="0"><axis x="1" y="0" z="0"/></rotate></keyframe>
<keyframe time="0.5"><translate x="0" y="0" z="-0.4"/><rotate angle="0"><axis x="1" y="0" z="0"/></rotate></keyframe>
<keyframe time="0.75"><translate x="0" y="0" z="0"/><rotate angle="0"><axis x="1" y="0" z="0"/></rotate></keyframe>
</keyframes></track>
<track bone="arm.L"><keyframes>
<keyframe time="0"><translate x="0" y="0" z="0"/><rotate angle="0.5236"><axis x="-1" y="0" z="0"/></rotate></keyframe>
<keyframe time="0.5"><translate x="0" y="0" z="0"/><rotate angle="0.5236"><axis x="1" y="0" z="0"/></rotate></keyframe>
</keyframes></track>
<track bone="arm.R"><keyframes>
<keyframe time="0"><translate x="0" y="0" z="0"/><rotate angle="0.5236"><axis x="1" y="0" z="0"/></rotate></keyframe>
<keyframe time="0.5"><translate x="0" y="0" z="0"/><rotate angle="0.5236"><axis x="-1" y="0" z="0"/></rotate></keyframe>
</keyframes></track>
<track bone="leg.L"><keyframes>
<keyframe time="0"><translate x="0" y="0" z="0"/><rotate angle="0.61087"><axis x="1" y="0" z="0"/></rotate></keyframe>
<keyframe time="0.5"><translate x="0" y="0" z="0"/><rotate angle="0.61087"><axis x="-1" y="0" z="0"/></rotate></keyframe>
</keyframes></track>
<track bone="leg.R"><keyframes>
<keyframe time="0"><translate x="0" y="0" z="0"/><rotate angle="0.61087"><axis x="-1" y="0" z="0"/></rotate></keyframe>
<keyframe time="0.5"><translate x="0" y="0" z="0"/><rotate angle="0.61087"><axis x="1" y="0" z="0"/></rotate></keyframe>
</keyframes></track>
</tracks></animation>
<animation name="Wave.L" length="1"><tracks>
<track bone="arm.L"><keyframes>
<keyframe time="0"><translate x="0" y="0" z="0"/><rotate angle="1.48353"><axis x="0" y="-1" z="0"/></rotate></keyframe>
<keyframe time="0.5"><translate x="0" y="0" z="0"/><rotate angle="2.26893"><axis x="0" y="-1" z="0"/></rotate></keyframe>
</keyframes></track>
<track bone="head"><keyframes>
<keyframe time="0"><translate x="0" y="0" z="0"/><rotate angle="0.06981"><axis x="0" y="1" z="0"/></rotate></keyframe>
<keyframe time="0.5"><translate x="0" y="0" z="0"/><rotate angle="0.20944"><axis x="0" y="1" z="0"/></rotate></keyframe>
</keyframes></track>
</tracks></animation>
</animations>
</skeleton>
