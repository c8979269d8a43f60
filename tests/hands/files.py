"""One finger of two links, as a URDF and as an MJCF whose meshes and textures do not exist."""

MESH = '<geometry><mesh filename="package://my_hand/meshes/absent.stl"/></geometry>'


def urdf(first='<limit lower="-1" upper="2" effort="0.5"/>', second="", kind="continuous", more=""):
    return f"""<robot name="finger">
      <link name="palm"><visual>{MESH}<material name="undefined"/></visual></link>
      <link name="inner"><collision>{MESH}</collision></link>
      <link name="outer"><inertial><mass value="0"/></inertial></link>
      <link name="tip"/>
      <joint name="b" type="{kind}"><parent link="inner"/><child link="outer"/>
        <origin xyz="0.06 0 0"/><axis xyz="0 0 1"/>{second}</joint>
      <joint name="a" type="revolute"><parent link="palm"/><child link="inner"/>
        <axis xyz="0 0 1"/>{first}</joint>
      <joint name="end" type="fixed"><parent link="outer"/><child link="tip"/><origin xyz="0.04 0 0"/></joint>
      {more}</robot>"""


def mjcf(more="", joint=""):
    return f"""<mujoco>
      <asset><mesh name="m" file="absent.stl"/><texture name="t" type="2d" file="absent.png"/>
        <material name="skin" texture="t"/></asset>
      <default><geom material="skin"/><site material="skin"/></default>
      <worldbody><body name="palm"><freejoint/><geom name="g" type="mesh" mesh="m"/>
        <body name="inner"><joint name="a" range="-90 90"/><geom name="h" type="mesh" mesh="m"/>
          <body name="outer" pos="0.06 0 0"><inertial mass="1" pos="0 0 0" fullinertia="1 1 9 0 0 0"/>
            <joint name="b" {joint}/><site name="tip" pos="0.04 0 0"/></body>
      </body></body></worldbody>
      <contact><pair geom1="g" geom2="h"/></contact><sensor><touch site="tip"/></sensor>
      <keyframe><key qpos="0 0 0 1 0 0 0 0 0"/></keyframe>{more}</mujoco>"""
