<mesh>
  <submeshes>
    <submesh material="Lawn" usesharedvertices="false">
      <faces count="2">
        <face v1="0" v2="1" v3="2"/>
        <face v1="0" v2="2" v3="3"/>
      </faces>
      <geometry vertexcount="4">
        <vertexbuffer positions="true" normals="true">
          <vertex><position x="-1.7" y="0" z="0.8"/><normal x="0" y="1" z="0"/></vertex>
          <vertex><position x="-0.1" y="0" z="0.8"/><normal x="0" y="1" z="0"/></vertex>
          <vertex><position x="-0.1" y="0" z="-0.8"/><normal x="0" y="1" z="0"/></vertex>
          <vertex><position x="-1.7" y="0" z="-0.8"/><normal x="0" y="1" z="0"/></vertex>
        </vertexbuffer>
      </geometry>
    </submesh>
    <submesh material="Ice" usesharedvertices="false">
      <faces count="2">
        <face v1="0" v2="1" v3="2"/>
        <face v1="0" v2="2" v3="3"/>
      </faces>
      <geometry vertexcount="4">
        <vertexbuffer positions="true" normals="true">
          <vertex><position x="0.1" y="0.15" z="0.8"/><normal x="0" y="1" z="0"/></vertex>
          <vertex><position x="1.7" y="0.15" z="0.8"/><normal x="0" y="1" z="0"/></vertex>
          <vertex><position x="1.7" y="0.15" z="-0.8"/><normal x="0" y="1" z="0"/></vertex>
          <vertex><position x="0.1" y="0.15" z="-0.8"/><normal x="0" y="1" z="0"/></vertex>
        </vertexbuffer>
      </geometry>
    </submesh>
  </submeshes>
</mesh>
