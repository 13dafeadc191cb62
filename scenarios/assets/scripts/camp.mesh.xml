<mesh>
 <submeshes>
  <submesh material="Camp_Pole" usesharedvertices="false">
   <faces count="8">
    <face v1="0" v2="2" v3="3"/><face v1="0" v2="3" v3="1"/>
    <face v1="2" v2="4" v3="5"/><face v1="2" v2="5" v3="3"/>
    <face v1="4" v2="6" v3="7"/><face v1="4" v2="7" v3="5"/>
    <face v1="6" v2="8" v3="9"/><face v1="6" v2="9" v3="7"/>
   </faces>
   <geometry vertexcount="10"><vertexbuffer positions="true" normals="true" texture_coords="1">
    <vertex><position x="-0.9" y="0" z="0.035"/><normal x="0" y="0.008" z="1"/><texcoord u="0" v="1"/></vertex>
    <vertex><position x="-0.9" y="1.9" z="0.02"/><normal x="0" y="0.008" z="1"/><texcoord u="0" v="0"/></vertex>
    <vertex><position x="-0.865" y="0" z="0"/><normal x="1" y="0.008" z="0"/><texcoord u="0.25" v="1"/></vertex>
    <vertex><position x="-0.88" y="1.9" z="0"/><normal x="1" y="0.008" z="0"/><texcoord u="0.25" v="0"/></vertex>
    <vertex><position x="-0.9" y="0" z="-0.035"/><normal x="0" y="0.008" z="-1"/><texcoord u="0.5" v="1"/></vertex>
    <vertex><position x="-0.9" y="1.9" z="-0.02"/><normal x="0" y="0.008" z="-1"/><texcoord u="0.5" v="0"/></vertex>
    <vertex><position x="-0.935" y="0" z="0"/><normal x="-1" y="0.008" z="0"/><texcoord u="0.75" v="1"/></vertex>
    <vertex><position x="-0.92" y="1.9" z="0"/><normal x="-1" y="0.008" z="0"/><texcoord u="0.75" v="0"/></vertex>
    <vertex><position x="-0.9" y="0" z="0.035"/><normal x="0" y="0.008" z="1"/><texcoord u="1" v="1"/></vertex>
    <vertex><position x="-0.9" y="1.9" z="0.02"/><normal x="0" y="0.008" z="1"/><texcoord u="1" v="0"/></vertex>
   </vertexbuffer></geometry>
  </submesh>
  <submesh material="Camp_Banner" usesharedvertices="false">
   <faces count="24">
    <face v1="0" v2="2" v3="3"/><face v1="0" v2="3" v3="1"/>
    <face v1="2" v2="4" v3="5"/><face v1="2" v2="5" v3="3"/>
    <face v1="4" v2="6" v3="7"/><face v1="4" v2="7" v3="5"/>
    <face v1="6" v2="8" v3="9"/><face v1="6" v2="9" v3="7"/>
    <face v1="8" v2="10" v3="11"/><face v1="8" v2="11" v3="9"/>
    <face v1="10" v2="12" v3="13"/><face v1="10" v2="13" v3="11"/>
    <face v1="12" v2="14" v3="15"/><face v1="12" v2="15" v3="13"/>
    <face v1="14" v2="16" v3="17"/><face v1="14" v2="17" v3="15"/>
    <face v1="16" v2="18" v3="19"/><face v1="16" v2="19" v3="17"/>
    <face v1="18" v2="20" v3="21"/><face v1="18" v2="21" v3="19"/>
    <face v1="20" v2="22" v3="23"/><face v1="20" v2="23" v3="21"/>
    <face v1="22" v2="24" v3="25"/><face v1="22" v2="25" v3="23"/>
   </faces>
   <geometry vertexcount="26"><vertexbuffer positions="true" normals="true" texture_coords="1">
    <vertex><position x="-0.88" y="1.1" z="0"/><normal x="0" y="0" z="1"/><texcoord u="0" v="1"/></vertex>
    <vertex><position x="-0.88" y="1.8" z="0"/><normal x="0" y="0" z="1"/><texcoord u="0" v="0"/></vertex>
    <vertex><position x="-0.805" y="1.1" z="0"/><normal x="0" y="0" z="1"/><texcoord u="0.083" v="1"/></vertex>
    <vertex><position x="-0.805" y="1.8" z="0"/><normal x="0" y="0" z="1"/><texcoord u="0.083" v="0"/></vertex>
    <vertex><position x="-0.73" y="1.1" z="0"/><normal x="0" y="0" z="1"/><texcoord u="0.167" v="1"/></vertex>
    <vertex><position x="-0.73" y="1.8" z="0"/><normal x="0" y="0" z="1"/><texcoord u="0.167" v="0"/></vertex>
    <vertex><position x="-0.655" y="1.1" z="0"/><normal x="0" y="0" z="1"/><texcoord u="0.25" v="1"/></vertex>
    <vertex><position x="-0.655" y="1.8" z="0"/><normal x="0" y="0" z="1"/><texcoord u="0.25" v="0"/></vertex>
    <vertex><position x="-0.58" y="1.1" z="0"/><normal x="0" y="0" z="1"/><texcoord u="0.333" v="1"/></vertex>
    <vertex><position x="-0.58" y="1.8" z="0"/><normal x="0" y="0" z="1"/><texcoord u="0.333" v="0"/></vertex>
    <vertex><position x="-0.505" y="1.1" z="0"/><normal x="0" y="0" z="1"/><texcoord u="0.417" v="1"/></vertex>
    <vertex><position x="-0.505" y="1.8" z="0"/><normal x="0" y="0" z="1"/><texcoord u="0.417" v="0"/></vertex>
    <vertex><position x="-0.43" y="1.1" z="0"/><normal x="0" y="0" z="1"/><texcoord u="0.5" v="1"/></vertex>
    <vertex><position x="-0.43" y="1.8" z="0"/><normal x="0" y="0" z="1"/><texcoord u="0.5" v="0"/></vertex>
    <vertex><position x="-0.355" y="1.1" z="0"/><normal x="0" y="0" z="1"/><texcoord u="0.583" v="1"/></vertex>
    <vertex><position x="-0.355" y="1.8" z="0"/><normal x="0" y="0" z="1"/><texcoord u="0.583" v="0"/></vertex>
    <vertex><position x="-0.28" y="1.1" z="0"/><normal x="0" y="0" z="1"/><texcoord u="0.667" v="1"/></vertex>
    <vertex><position x="-0.28" y="1.8" z="0"/><normal x="0" y="0" z="1"/><texcoord u="0.667" v="0"/></vertex>
    <vertex><position x="-0.205" y="1.1" z="0"/><normal x="0" y="0" z="1"/><texcoord u="0.75" v="1"/></vertex>
    <vertex><position x="-0.205" y="1.8" z="0"/><normal x="0" y="0" z="1"/><texcoord u="0.75" v="0"/></vertex>
    <vertex><position x="-0.13" y="1.1" z="0"/><normal x="0" y="0" z="1"/><texcoord u="0.833" v="1"/></vertex>
    <vertex><position x="-0.13" y="1.8" z="0"/><normal x="0" y="0" z="1"/><texcoord u="0.833" v="0"/></vertex>
    <vertex><position x="-0.055" y="1.1" z="0"/><normal x="0" y="0" z="1"/><texcoord u="0.917" v="1"/></vertex>
    <vertex><position x="-0.055" y="1.8" z="0"/><normal x="0" y="0" z="1"/><texcoord u="0.917" v="0"/></vertex>
    <vertex><position x="0.02" y="1.1" z="0"/><normal x="0" y="0" z="1"/><texcoord u="1" v="1"/></vertex>
    <vertex><position x="0.02" y="1.8" z="0"/><normal x="0" y="0" z="1"/><texcoord u="1" v="0"/></vertex>
   </vertexbuffer></geometry>
  </submesh>
  <submesh material="Camp_Hearth" usesharedvertices="false">
   <faces count="14">
    <face v1="0" v2="2" v3="3"/><face v1="0" v2="3" v3="1"/>
    <face v1="2" v2="4" v3="5"/><face v1="2" v2="5" v3="3"/>
    <face v1="4" v2="6" v3="7"/><face v1="4" v2="7" v3="5"/>
    <face v1="6" v2="8" v3="9"/><face v1="6" v2="9" v3="7"/>
    <face v1="8" v2="10" v3="11"/><face v1="8" v2="11" v3="9"/>
    <face v1="10" v2="12" v3="13"/><face v1="10" v2="13" v3="11"/>
    <face v1="12" v2="14" v3="15"/><face v1="12" v2="15" v3="13"/>
   </faces>
   <geometry vertexcount="16"><vertexbuffer positions="true" normals="true" texture_coords="1">
    <vertex><position x="0.3" y="0" z="0.92"/><normal x="0" y="0.479" z="0.878"/><texcoord u="0" v="0.375"/></vertex>
    <vertex><position x="0.3" y="0.22" z="0.8"/><normal x="0" y="0.479" z="0.878"/><texcoord u="0" v="0"/></vertex>
    <vertex><position x="0.628" y="0" z="0.762"/><normal x="0.686" y="0.479" z="0.547"/><texcoord u="0.429" v="0.375"/></vertex>
    <vertex><position x="0.535" y="0.22" z="0.687"/><normal x="0.686" y="0.479" z="0.547"/><texcoord u="0.429" v="0"/></vertex>
    <vertex><position x="0.709" y="0" z="0.407"/><normal x="0.856" y="0.479" z="-0.195"/><texcoord u="0.857" v="0.375"/></vertex>
    <vertex><position x="0.592" y="0.22" z="0.433"/><normal x="0.856" y="0.479" z="-0.195"/><texcoord u="0.857" v="0"/></vertex>
    <vertex><position x="0.482" y="0" z="0.122"/><normal x="0.381" y="0.479" z="-0.791"/><texcoord u="1.286" v="0.375"/></vertex>
    <vertex><position x="0.43" y="0.22" z="0.23"/><normal x="0.381" y="0.479" z="-0.791"/><texcoord u="1.286" v="0"/></vertex>
    <vertex><position x="0.118" y="0" z="0.122"/><normal x="-0.381" y="0.479" z="-0.791"/><texcoord u="1.714" v="0.375"/></vertex>
    <vertex><position x="0.17" y="0.22" z="0.23"/><normal x="-0.381" y="0.479" z="-0.791"/><texcoord u="1.714" v="0"/></vertex>
    <vertex><position x="-0.109" y="0" z="0.407"/><normal x="-0.856" y="0.479" z="-0.195"/><texcoord u="2.143" v="0.375"/></vertex>
    <vertex><position x="0.008" y="0.22" z="0.433"/><normal x="-0.856" y="0.479" z="-0.195"/><texcoord u="2.143" v="0"/></vertex>
    <vertex><position x="-0.028" y="0" z="0.762"/><normal x="-0.686" y="0.479" z="0.547"/><texcoord u="2.571" v="0.375"/></vertex>
    <vertex><position x="0.065" y="0.22" z="0.687"/><normal x="-0.686" y="0.479" z="0.547"/><texcoord u="2.571" v="0"/></vertex>
    <vertex><position x="0.3" y="0" z="0.92"/><normal x="0" y="0.479" z="0.878"/><texcoord u="3" v="0.375"/></vertex>
    <vertex><position x="0.3" y="0.22" z="0.8"/><normal x="0" y="0.479" z="0.878"/><texcoord u="3" v="0"/></vertex>
   </vertexbuffer></geometry>
  </submesh>
  <submesh material="Camp_Flame" usesharedvertices="false">
   <faces count="2">
    <face v1="0" v2="2" v3="3"/><face v1="0" v2="3" v3="1"/>
   </faces>
   <geometry vertexcount="4"><vertexbuffer positions="true" normals="true" texture_coords="1">
    <vertex><position x="0" y="0.1" z="0.5"/><normal x="0" y="0" z="1"/><texcoord u="0" v="1"/></vertex>
    <vertex><position x="0" y="1" z="0.5"/><normal x="0" y="0" z="1"/><texcoord u="0" v="0"/></vertex>
    <vertex><position x="0.6" y="0.1" z="0.5"/><normal x="0" y="0" z="1"/><texcoord u="1" v="1"/></vertex>
    <vertex><position x="0.6" y="1" z="0.5"/><normal x="0" y="0" z="1"/><texcoord u="1" v="0"/></vertex>
   </vertexbuffer></geometry>
  </submesh>
 </submeshes>
</mesh>
