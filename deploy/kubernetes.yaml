# UNTRIED. A starting point for JupyterHub's own Helm chart, for a class too large for one machine.
# docs/reference/server.md says what the image and the volume must hold.

hub:
  config:
    # Choose your university's sign-in. Its names must be the logins that the volume has mailboxes for.
    JupyterHub:
      authenticator_class: generic-oauth
      # Each person's server has its own subdomain. DNS, the ingress and its certificate must cover them all.
      subdomain_host: https://grasp.example.edu
      cookie_host_prefix_enabled: true
      cookie_max_age_days: 1
    Authenticator:
      allowed_users: [ada, bo, tess]
  extraConfig:
    roles: |
      TEACHERS = {"tess"}

      def give_role(spawner):
          """A pod mounts only what its person may see. Accounts play no part in that here."""
          login, data = spawner.user.name, "/srv/grasp-edu/data"
          is_teacher = login in TEACHERS
          spawner.args = ["teacher" if is_teacher else "student"]
          spawner.uid = 1001 if is_teacher else 1000
          shown = ["course", "released", "exchange"] if is_teacher else ["released", f"exchange/{login}"]
          spawner.volumes["class"] = {"name": "class", "persistentVolumeClaim": {"claimName": "grasp-edu"}}
          for folder in shown:
              spawner.volume_mounts[folder] = {"name": "class", "mountPath": f"{data}/{folder}", "subPath": folder}

      c.Spawner.pre_spawn_hook = give_role

ingress:
  enabled: true
  hosts: [grasp.example.edu, "*.grasp.example.edu"]
  tls:
    - hosts: [grasp.example.edu, "*.grasp.example.edu"]
      secretName: grasp-edu-certificate

singleuser:
  image:
    name: registry.example.edu/grasp-edu
    tag: "1"
  cmd: [/srv/grasp-edu/env/bin/python, -I, -m, grasp_edu.course.hub.session]
  extraEnv:
    JUPYTER_RUNTIME_DIR: /tmp
    OPENBLAS_NUM_THREADS: "1"
  # Kubernetes would otherwise make the whole volume writable by this group.
  fsGid: null
  memory:
    guarantee: 600M
    limit: 2G
  # Equal guarantees give equal shares of a busy node's processors.
  cpu:
    guarantee: 0.1
  storage:
    capacity: 1G
  extraResource:
    limits:
      ephemeral-storage: 400M

cull:
  enabled: true
  timeout: 3600
